package expr

import (
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

// fallback is a call of "or" or "orValue". cel-go supplies those two only to a cel.Program, which language avoids.
type fallback struct {
	id              int64
	optional, other interpreter.InterpretableV2
	unwrap          bool
}

func planFallbacks(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	call, isCall := step.(interpreter.InterpretableCall)
	if !isCall || call.Function() != "or" && call.Function() != "orValue" {
		return step, nil
	}
	return &fallback{call.ID(), call.Args()[0], call.Args()[1], call.Function() == "orValue"}, nil
}

func (f *fallback) ID() int64 { return f.id }

func (f *fallback) Eval(activation interpreter.Activation) ref.Val {
	return f.Exec(interpreter.AsFrame(activation))
}

func (f *fallback) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	value := f.optional.Exec(frame)
	switch optional, isOptional := value.(*types.Optional); {
	case !isOptional:
		return types.MaybeNoSuchOverloadErr(value)
	case !optional.HasValue():
		return f.other.Exec(frame)
	case f.unwrap:
		return optional.GetValue()
	default:
		return optional
	}
}
