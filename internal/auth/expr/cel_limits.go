package expr

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// Limits of one evaluation.
const (
	costLimit    = 200_000
	timeLimit    = time.Second
	maxTextBytes = 4 << 20
)

var errTooLarge = fmt.Errorf("a value is over the limit of %d MiB", maxTextBytes>>20)

// costlyFunctions can make more than they are given, or take longer than reading it does.
var costlyFunctions = []string{
	"replace", "join", "format", "split", "indexOf", "lastIndexOf", "strings.quote", "base64.encode", "json.encode",
	"sets.contains", "sets.equivalent", "sets.intersects",
}

// checkTypeGrowth comes before the type check, which cannot be interrupted. Each {x: x} doubles the type of x, so two
// dozen in a row would take it hours.
func checkTypeGrowth(parsed *ast.AST) error {
	const most = 8
	count := 0
	hasComputedKey := func(entry ast.EntryExpr) bool { return entry.AsMapEntry().Key().Kind() != ast.LiteralKind }
	ast.PreOrderVisit(parsed.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		count += CountSet(slices.ContainsFunc(e.AsMap().Entries(), hasComputedKey))
	}))
	if count > most {
		return fmt.Errorf("it has more than the limit of %d maps with a computed key; simplify it", most)
	}
	return nil
}

// classify says whether an expression can take long or grow, and whether it searches by a regular expression.
func classify(checked *ast.AST) (metered, searches bool) {
	const fewCalls, fewSums = 32, 3
	calls, sums := 0, 0
	isComputed := func(e ast.Expr) bool { return e.Kind() != ast.LiteralKind }
	ast.PreOrderVisit(checked.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch e.Kind() { //nolint:exhaustive // the others cost next to nothing
		case ast.ComprehensionKind:
			metered = metered || !isPlainSearch(e.AsComprehension())
		case ast.MapKind:
			metered = true
		case ast.ListKind:
			metered = metered || slices.ContainsFunc(e.AsList().Elements(), isComputed)
		case ast.CallKind:
			name := e.AsCall().FunctionName()
			calls++
			sums += CountSet(name == operators.Add)
			metered = metered || slices.Contains(costlyFunctions, name)
			searches = searches || name == overloads.Matches
		}
	}))
	return metered || calls > fewCalls || sums > fewSums, searches
}

// isPlainSearch holds for a loop such as groups.exists(g, g == 'staff'), which tests each item against a few short
// constants and builds nothing. Like "in", it takes time in proportion to its list.
func isPlainSearch(loop ast.ComprehensionExpr) bool {
	const fewNodes, shortText = 12, 128
	plain, nodes := loop.AccuInit().AsLiteral() != nil && loop.AccuInit().AsLiteral().Type() == types.BoolType, 0
	ast.PreOrderVisit(loop.LoopStep(), ast.NewExprVisitor(func(e ast.Expr) {
		nodes++
		switch e.Kind() { //nolint:exhaustive // classify judges the others
		case ast.IdentKind:
			plain = plain && (e.AsIdent() == loop.IterVar() || e.AsIdent() == loop.AccuVar())
		case ast.LiteralKind:
			plain = plain && lengthOf(e.AsLiteral()) <= shortText
		case ast.CallKind:
			plain = plain && e.AsCall().FunctionName() != overloads.Matches
		}
	}))
	return plain && nodes <= fewNodes
}

// meteredProgram stops at costLimit and at timeLimit. It knows when its evaluation started, so it serves only one
// at a time.
type meteredProgram struct {
	program cel.Program
	started time.Time
}

func (l *language) meteredProgram(checked *cel.Ast) *meteredProgram {
	m := &meteredProgram{}
	m.program, _ = l.program(checked, cel.CostLimit(costLimit), cel.CostTracking(m)) // It has compiled without the meter.
	return m
}

// stop ends an evaluation as CEL's own cost limit does. An error value would not, since "||" and "&&" can ignore one.
func stop(cause error) { panic(interpreter.EvalCancelledError{Message: cause.Error()}) }

// CallCost charges for what a function makes, which CEL's own costs leave out for dynamically typed calls.
func (m *meteredProgram) CallCost(function, _ string, args []ref.Val, result ref.Val) *uint64 {
	// How many bytes of a text, and of a list, cost 1.
	const textUnit, listUnit = 32, 128
	if time.Since(m.started) > timeLimit {
		stop(fmt.Errorf("the expression takes more than the limit of %s", timeLimit))
	}
	_, isText := result.(types.String)
	_, isList := result.(traits.Lister)
	_, accumulates := result.(traits.MutableLister)
	cost := 1
	switch {
	case function != operators.Add && !slices.Contains(costlyFunctions, function):
		return nil
	case function == operators.Add && accumulates: // map and filter add to their result, whose start is paid for
		cost += Size(args[1], costLimit*listUnit) / listUnit
	case function == operators.Add && isList:
		cost += Size(result, costLimit*listUnit) / listUnit
	case strings.HasPrefix(function, "sets."):
		cost += lengthOf(args[0]) * lengthOf(args[1])
	case isText || result.Type() == types.BytesType:
		cost += lengthOf(result) / textUnit
	default:
		cost += lengthOf(result)
	}
	return new(uint64(cost)) //nolint:gosec // it is positive
}

// checkCall refuses a call that would be over a limit by itself. Cost is counted only afterwards, and one call can
// ask for gigabytes or minutes.
func checkCall(function string, args []ref.Val) error {
	text := func(i int) string {
		value, _ := args[i].(types.String) // the function reports any other type
		return string(value)
	}
	bytes, steps := 0, 0
	switch function {
	case "replace":
		count := strings.Count(text(0), text(1))
		if most, given := args[len(args)-1].(types.Int); given && most >= 0 {
			count = min(count, int(most))
		}
		bytes = len(text(0)) + count*len(text(2))
	case "join":
		bytes = Size(args[0], maxTextBytes) + lengthOf(args[0])*len(text(len(args)-1))
	case "format", "json.encode":
		bytes = Size(args[len(args)-1], maxTextBytes)
	case "split":
		bytes = strings.Count(text(0), text(1)) * itemBytes
	case "indexOf", "lastIndexOf":
		steps = len(text(0)) * len(text(1))
	case "sets.contains", "sets.equivalent", "sets.intersects":
		steps = lengthOf(args[0]) * lengthOf(args[1]) * (MaxSteps / costLimit)
	case overloads.Matches:
		size, err := PatternSize(text(1))
		if err != nil {
			return err
		}
		steps = size * len(text(0))
	}
	if bytes > maxTextBytes {
		return fmt.Errorf("%s would make more than the limit of %d MiB", function, maxTextBytes>>20)
	}
	if steps > MaxSteps {
		return fmt.Errorf("%s: %w", function, errTooManySteps)
	}
	return nil
}

// guarded puts checkCall before the implementations of a function that needs it.
func guarded(function string, bindings []*functions.Overload) []*functions.Overload {
	if function != overloads.Matches && !slices.Contains(costlyFunctions, function) {
		return bindings
	}
	checked := func(call func() ref.Val, args ...ref.Val) ref.Val {
		if err := checkCall(function, args); err != nil {
			return types.WrapErr(err)
		}
		return call()
	}
	var wrapped []*functions.Overload
	for _, plain := range bindings {
		w := *plain
		if plain.Unary != nil {
			w.Unary = func(a ref.Val) ref.Val { return checked(func() ref.Val { return plain.Unary(a) }, a) }
		}
		if plain.Binary != nil {
			w.Binary = func(a, b ref.Val) ref.Val { return checked(func() ref.Val { return plain.Binary(a, b) }, a, b) }
		}
		if plain.Function != nil {
			w.Function = func(args ...ref.Val) ref.Val {
				return checked(func() ref.Val { return plain.Function(args...) }, args...)
			}
		}
		wrapped = append(wrapped, &w)
	}
	return wrapped
}

// constantPattern compiles a regular expression that is written out just once, and bounds its searches.
func constantPattern(overload string) *interpreter.RegexOptimization {
	plan := func(call interpreter.InterpretableCall, source string) (interpreter.InterpretableCall, error) {
		compiled, err := compilePattern(source)
		search := func(args ...ref.Val) ref.Val {
			text, isText := args[0].(types.String)
			if !isText {
				return types.NoSuchOverloadErr()
			}
			found, err := compiled.matches(string(text))
			if err != nil {
				return types.WrapErr(err)
			}
			return types.Bool(found)
		}
		return interpreter.NewCall(call.ID(), call.Function(), call.OverloadID(), call.Args(), search), err
	}
	return &interpreter.RegexOptimization{Function: overloads.Matches, OverloadID: overload, RegexIndex: 1, Factory: plan}
}

// boundedLiteral is a list or map whose size is checked when it is made. CEL's cost does not notice that [x, x] is
// twice the size of x.
type boundedLiteral struct {
	interpreter.InterpretableConstructor
}

func boundLiterals(step interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
	isComputed := func(item interpreter.InterpretableV2) bool {
		_, isConstant := item.(interpreter.InterpretableConst)
		return !isConstant
	}
	literal, isLiteral := step.(interpreter.InterpretableConstructor)
	if isLiteral && len(literal.InitVals()) > 1 && slices.ContainsFunc(literal.InitVals(), isComputed) {
		return boundedLiteral{literal}, nil
	}
	return step, nil
}

func (b boundedLiteral) Eval(activation interpreter.Activation) ref.Val {
	return b.Exec(interpreter.AsFrame(activation))
}

func (b boundedLiteral) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	value := b.InterpretableConstructor.Exec(frame)
	if Size(value, maxTextBytes) > maxTextBytes {
		stop(errTooLarge)
	}
	return value
}
