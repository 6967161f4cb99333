package expr

import (
	"reflect"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// view is an object of the document that is not built until something needs all of it. To CEL it is a map.
type view struct {
	doc   *Document
	shape *shape
}

var _ traits.Mapper = (*view)(nil)

// plain builds a view, and returns anything else as it is.
func plain(value any) any {
	v, isView := value.(*view)
	if !isView {
		return value
	}
	object := map[string]any{}
	for _, name := range v.shape.names(v.doc) {
		if field := v.shape.get(v.doc, name); field != nil {
			object[name] = plain(field)
		}
	}
	return object
}

func (v *view) Find(key ref.Val) (ref.Val, bool) {
	name, _ := key.(types.String)
	field := v.shape.get(v.doc, string(name))
	if field == nil {
		return nil, false
	}
	return adapter{}.NativeToValue(field), true
}

func (v *view) Get(key ref.Val) ref.Val {
	if field, found := v.Find(key); found {
		return field
	}
	return types.NewErr("no such key: %v", key)
}

func (v *view) Contains(key ref.Val) ref.Val {
	_, found := v.Find(key)
	return types.Bool(found)
}

func (v *view) built() traits.Mapper { return types.NewDynamicMap(adapter{}, plain(v)) }

func (v *view) ConvertToNative(t reflect.Type) (any, error) { return v.built().ConvertToNative(t) }
func (v *view) ConvertToType(t ref.Type) ref.Val            { return v.built().ConvertToType(t) }
func (v *view) Equal(other ref.Val) ref.Val                 { return v.built().Equal(other) }
func (v *view) Iterator() traits.Iterator                   { return v.built().Iterator() }
func (v *view) Size() ref.Val                               { return v.built().Size() }
func (v *view) Type() ref.Type                              { return types.MapType }
func (v *view) Value() any                                  { return plain(v) }
