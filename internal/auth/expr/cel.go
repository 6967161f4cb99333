package expr

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/containers"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/ext"
	"github.com/google/cel-go/interpreter"
	"github.com/maypok86/otter/v2"
)

// Limits of one evaluation.
const (
	costLimit    = 200_000
	timeLimit    = time.Second
	maxTextBytes = 4 << 20
)

// Expression is compiled CEL.
type Expression struct {
	plan   interpreter.InterpretableV2
	output *cel.Type
	// literal is set if the expression compares an attribute with it. plan is then the attribute's, and is shared.
	literal ref.Val
	negated bool
	short   shortText
}

// shortText repeats a literal that is a short string, so that comparing with it follows no pointer.
type shortText struct {
	length uint8
	bytes  [54]byte
}

func (e *Expression) equalsLiteral(value ref.Val) bool {
	if text, isText := value.(types.String); isText && e.short.length > 0 {
		return string(text) == string(e.short.bytes[:e.short.length])
	}
	return types.Equal(value, e.literal) == types.True
}

// language holds one interpreter for all expressions. A cel.Program would copy every function binding for each,
// which at 10,000 policies is most of the server's memory.
type language struct {
	env         *cel.Env
	interpreter interpreter.Interpreter
	// recent shares compiled expressions, since policies repeat the same few.
	recent *otter.Cache[string, *Expression]
}

var sharedLanguage = sync.OnceValues(func() (*language, error) {
	options := []cel.EnvOption{
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), ext.Strings(), ext.Encoders(), ext.Sets(), boundedReplace(),
	}
	for _, root := range Roots {
		options = append(options, cel.Variable(root, cel.MapType(cel.StringType, cel.DynType)))
	}
	env, err := cel.NewEnv(options...)
	if err != nil {
		return nil, err
	}
	dispatcher := interpreter.NewDispatcher()
	for _, function := range env.Functions() {
		bindings, err := function.Bindings()
		if err != nil {
			return nil, err
		}
		if err := dispatcher.Add(bindings...); err != nil {
			return nil, err
		}
	}
	attributes := interpreter.NewAttributeFactory(env.Container, adapter{}, env.CELTypeProvider())
	return &language{
		env:         env,
		interpreter: interpreter.NewInterpreter(dispatcher, env.Container, env.CELTypeProvider(), adapter{}, attributes),
		recent:      otter.Must(&otter.Options[string, *Expression]{MaximumSize: 2048}),
	}, nil
})

// boundedReplace checks the size of replace's result beforehand. Cost is counted only afterwards, and two nested
// calls can ask for gigabytes.
func boundedReplace() cel.EnvOption {
	replace := cel.FunctionBinding(func(args ...ref.Val) ref.Val {
		whole, old, replacement := string(args[0].(types.String)), string(args[1].(types.String)), string(args[2].(types.String))
		count := strings.Count(whole, old)
		if len(args) == 4 && args[3].(types.Int) >= 0 {
			count = min(count, int(args[3].(types.Int)))
		}
		if len(whole)+count*len(replacement) > maxTextBytes {
			return types.NewErr("replace would make more than %d bytes", maxTextBytes)
		}
		return types.String(strings.Replace(whole, old, replacement, count))
	})
	s := cel.StringType
	return cel.Function("replace",
		cel.MemberOverload("string_replace_string_string", []*cel.Type{s, s, s}, s, replace),
		cel.MemberOverload("string_replace_string_string_int", []*cel.Type{s, s, s, cel.IntType}, s, replace))
}

// CompileExpression compiles CEL of any result type.
func CompileExpression(source string) (*Expression, error) {
	l, err := sharedLanguage()
	if err != nil {
		return nil, fmt.Errorf("setting up CEL: %w", err)
	}
	if known, found := l.recent.GetIfPresent(source); found {
		return known, nil
	}
	checked, issues := l.env.Compile(source)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return nil, fmt.Errorf("line %d, column %d: %s", max(first.Location.Line(), 1), max(first.Location.Column(), 0)+1, first.Message)
	}
	e := &Expression{output: checked.OutputType()}
	if e.shareAttribute(source, checked.NativeRep().Expr()) {
		l.recent.Set(source, e)
		return e, nil
	}
	options := []interpreter.PlannerOption{
		interpreter.CustomDecoratorV2(planFallbacks), interpreter.Optimize(), interpreter.CompileRegexConstants(interpreter.MatchesRegexOptimization),
	}
	// The others take time in proportion to their input, and metering would cost more than they do.
	if canLoopOrGrow(checked.NativeRep()) {
		options = append(options, interpreter.CostObserver(interpreter.CostTrackerFactory(newCostTracker)))
	}
	if e.plan, err = l.interpreter.NewInterpretable(checked.NativeRep(), options...); err != nil {
		return nil, err
	}
	l.recent.Set(source, e)
	return e, nil
}

// shareAttribute handles the commonest predicate, such as request.host == 'a', of which thousands of policies can
// each have their own. With a plan each, fetching it from memory takes longer than the rest of the decision.
func (e *Expression) shareAttribute(source string, whole ast.Expr) bool {
	call := whole.AsCall()
	negated := call.FunctionName() == operators.NotEquals
	if !negated && call.FunctionName() != operators.Equals || call.Args()[1].Kind() != ast.LiteralKind {
		return false
	}
	path, isAttribute := containers.ToQualifiedName(call.Args()[0])
	if !isAttribute || strings.Contains(source, "`") { // a quoted name may have a dot in it
		return false
	}
	attribute, err := CompileExpression(path)
	if err != nil {
		return false
	}
	e.plan, e.literal, e.negated = attribute.plan, call.Args()[1].AsLiteral(), negated
	if text, isText := e.literal.(types.String); isText && len(text) <= len(e.short.bytes) {
		e.short.length = uint8(copy(e.short.bytes[:], text))
	}
	return true
}

// meter charges for what a function makes, which CEL's own costs leave out for dynamically typed calls. It also
// keeps the time limit, since a timer would cost more than most expressions do.
type meter struct {
	calls   int
	started time.Time
}

func (m *meter) CallCost(function, _ string, args []ref.Val, result ref.Val) *uint64 {
	if m.calls++; m.calls%16 == 0 && time.Since(m.started) > timeLimit {
		return new(uint64(costLimit + 1))
	}
	if !slices.Contains(costlyFunctions, function) && function != "_+_" {
		return nil
	}
	size := func(value ref.Val) uint64 {
		if s, isText := value.(types.String); isText {
			return uint64(len(s)) / 32
		}
		if sized, ok := value.(traits.Sizer); ok && function != "_+_" { // joining two lists copies neither
			count, _ := sized.Size().(types.Int)
			return uint64(max(count, 0))
		}
		return 0
	}
	cost := 1 + size(result)
	if strings.HasPrefix(function, "sets.") {
		cost += size(args[0]) * size(args[1])
	}
	return &cost
}

func newCostTracker() (*interpreter.CostTracker, error) {
	return interpreter.NewCostTracker(&meter{started: time.Now()}, interpreter.CostTrackerLimit(costLimit))
}

var costlyFunctions = []string{"replace", "join", "format", "split", "sets.contains", "sets.equivalent", "sets.intersects"}

func canLoopOrGrow(checked *ast.AST) (found bool) {
	ast.PreOrderVisit(checked.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		found = found || e.Kind() == ast.ComprehensionKind || e.Kind() == ast.CallKind && slices.Contains(costlyFunctions, e.AsCall().FunctionName())
	}))
	return found
}

// compilePredicate compiles CEL that has to give true or false.
func compilePredicate(source string) (*Expression, error) {
	e, err := CompileExpression(source)
	if err == nil && e.output.Kind() != types.BoolKind && e.output.Kind() != types.DynKind {
		return nil, fmt.Errorf("it gives a %s, and a predicate must give true or false", e.output)
	}
	return e, err
}

// activation lets CEL read a Document.
type activation Document

func (a *activation) Parent() interpreter.Activation { return nil }

func (a *activation) ResolveName(name string) (any, bool) {
	value := (*Document)(a).root(name)
	return value, value != nil
}

func (e *Expression) run(d *Document) (result ref.Val, err error) {
	frame, err := interpreter.NewExecutionFrame((*activation)(d))
	if err != nil {
		return nil, err
	}
	defer func() {
		frame.Close()
		// The interpreter reports an exceeded cost limit by panicking.
		if cause := recover(); cause != nil {
			result, err = nil, fmt.Errorf("%v", cause)
		}
	}()
	result = e.plan.Exec(frame)
	if failure, failed := result.(*types.Err); failed {
		return nil, failure
	}
	if e.literal != nil {
		return types.Bool(e.equalsLiteral(result) != e.negated), nil
	}
	return result, nil
}

func (e *Expression) holds(d *Document) (bool, error) {
	result, err := e.run(d)
	if err != nil {
		return false, err
	}
	truth, ok := result.(types.Bool)
	if !ok {
		return false, fmt.Errorf("it gave a %s, and a predicate must give true or false", result.Type().TypeName())
	}
	return bool(truth), nil
}

// Get evaluates the expression to plain data.
func (e *Expression) Get(d *Document) (any, error) {
	result, err := e.run(d)
	if err != nil {
		return nil, err
	}
	budget := maxTextBytes
	return fromCEL(result, &budget)
}

var errTooLarge = errors.New("the result is too large")

// fromCEL counts what it makes, because a list that shares its items is cheap to build and costly to write out.
func fromCEL(value ref.Val, budget *int) (any, error) {
	if *budget -= 16; *budget < 0 {
		return nil, errTooLarge
	}
	switch v := value.(type) {
	case types.Null:
		return nil, nil
	case types.String:
		*budget -= len(v)
		return string(v), nil
	case types.Bool, types.Int, types.Uint, types.Double, hugeNumber:
		return v.Value(), nil
	case types.Bytes:
		*budget -= len(v)
		return base64.StdEncoding.EncodeToString(v), nil
	case types.Timestamp, types.Duration:
		return v.ConvertToType(types.StringType).Value(), nil
	case *types.Optional:
		if !v.HasValue() {
			return nil, nil
		}
		return fromCEL(v.GetValue(), budget)
	case *view:
		return plain(v), nil
	case traits.Lister:
		return fromCELList(v, budget)
	case traits.Mapper:
		return fromCELMap(v, budget)
	default:
		return nil, fmt.Errorf("a %s cannot be written as JSON", value.Type().TypeName())
	}
}

func fromCELList(list traits.Lister, budget *int) (any, error) {
	items := []any{}
	for it := list.Iterator(); it.HasNext() == types.True; {
		item, err := fromCEL(it.Next(), budget)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}

func fromCELMap(entries traits.Mapper, budget *int) (any, error) {
	object := map[string]any{}
	for it := entries.Iterator(); it.HasNext() == types.True; {
		key := it.Next()
		item, err := fromCEL(entries.Get(key), budget)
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
		return types.NewStringInterfaceMap(a, v)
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
