package expr

import (
	"reflect"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// jsonObject is a JSON object as a map of CEL's. Nearly every expression only reads fields on its way to a claim, and CEL's
// own map would be allocated at each step.
type jsonObject map[string]any

var _ traits.Mapper = jsonObject(nil)

func (o jsonObject) Find(key ref.Val) (ref.Val, bool) {
	name, isText := key.(types.String)
	field, found := o[string(name)]
	if !isText || !found {
		return nil, false
	}
	return adapter{}.NativeToValue(field), true
}

func (o jsonObject) built() traits.Mapper { return types.NewStringInterfaceMap(adapter{}, o) }

func (o jsonObject) Contains(key ref.Val) ref.Val                { return o.built().Contains(key) }
func (o jsonObject) ConvertToNative(t reflect.Type) (any, error) { return o.built().ConvertToNative(t) }
func (o jsonObject) ConvertToType(t ref.Type) ref.Val            { return o.built().ConvertToType(t) }
func (o jsonObject) Equal(other ref.Val) ref.Val                 { return o.built().Equal(other) }
func (o jsonObject) Get(key ref.Val) ref.Val                     { return o.built().Get(key) }
func (o jsonObject) IsZeroValue() bool                           { return len(o) == 0 }
func (o jsonObject) Iterator() traits.Iterator                   { return o.built().Iterator() }
func (o jsonObject) Size() ref.Val                               { return types.Int(len(o)) }
func (o jsonObject) Type() ref.Type                              { return types.MapType }
func (o jsonObject) Value() any                                  { return map[string]any(o) }
