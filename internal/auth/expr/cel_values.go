package expr

import (
	"encoding/base64"
	"encoding/json"
	"fmt"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// fromCEL turns a CEL value into plain data.
func fromCEL(value ref.Val) (any, error) {
	switch v := value.(type) {
	case types.Null:
		return nil, nil
	case types.String:
		return string(v), nil
	case types.Bool, types.Int, types.Uint, types.Double, hugeNumber:
		return v.Value(), nil
	case types.Bytes:
		return base64.StdEncoding.EncodeToString(v), nil
	case types.Timestamp, types.Duration:
		return v.ConvertToType(types.StringType).Value(), nil
	case *types.Optional:
		if !v.HasValue() {
			return nil, nil
		}
		return fromCEL(v.GetValue())
	case *view:
		return plain(v), nil
	case traits.Lister:
		return fromCELList(v)
	case traits.Mapper:
		return fromCELMap(v)
	default:
		return nil, fmt.Errorf("a %s cannot be written as JSON", value.Type().TypeName())
	}
}

func fromCELList(list traits.Lister) (any, error) {
	items := []any{}
	for it := list.Iterator(); it.HasNext() == types.True; {
		item, err := fromCEL(it.Next())
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

func fromCELMap(entries traits.Mapper) (any, error) {
	object := map[string]any{}
	for it := entries.Iterator(); it.HasNext() == types.True; {
		key := it.Next()
		item, err := fromCEL(entries.Get(key))
		if err != nil {
			return nil, err
		}
		object[fmt.Sprint(key.Value())] = item
	}
	return object, nil
}

// hugeNumber is beyond 64 bits. It compares as a double, and keeps every digit on its way to a header.
type hugeNumber struct {
	types.Double
	digits json.Number
}

func (n hugeNumber) Value() any { return n.digits }

func (n hugeNumber) ConvertToType(t ref.Type) ref.Val {
	if t == types.StringType {
		return types.String(n.digits)
	}
	return n.Double.ConvertToType(t)
}

// adapter turns attributes into CEL values.
type adapter struct{}

func (a adapter) NativeToValue(value any) ref.Val {
	switch v := value.(type) {
	case string:
		return types.String(v)
	case ref.Val:
		return v
	case map[string]any:
		return jsonObject(v)
	case []any:
		return types.NewDynamicList(a, v)
	case json.Number:
		narrowed := Number(string(v))
		if _, huge := narrowed.(json.Number); !huge {
			return a.NativeToValue(narrowed)
		}
		nearest, _ := v.Float64()
		return hugeNumber{types.Double(nearest), v}
	default:
		return types.DefaultTypeAdapter.NativeToValue(value)
	}
}
