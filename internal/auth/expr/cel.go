package expr

import (
	"fmt"
	"sync"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/ext"
	"github.com/maypok86/otter/v2"
)

// Expression is compiled CEL.
type Expression struct {
	output *cel.Type
	// kind is what it gives, where that is known before it runs.
	kind string
	// costly expressions can take long, so only a few of each policy run at once.
	costly bool
	// An expression that can take long or grow has a pool of *meteredProgram. Any other takes time in proportion to its
	// input, and has one program without a meter.
	metered *sync.Pool
	program cel.Program
}

// language is the CEL that policies are written in.
type language struct {
	// compiler declares all variables and functions. runtime has next to none, because a cel.Program keeps a table of
	// every function in its environment. Each program is given only the functions that it calls.
	compiler, runtime *cel.Env
	functions         map[string][]*functions.Overload
	// compiled shares expressions by their source, since policies repeat the same few.
	compiled *otter.Cache[string, *Expression]
}

var sharedLanguage = sync.OnceValues(newLanguage)

func newLanguage() (l *language, err error) {
	options := []cel.EnvOption{
		cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true), ext.Strings(), ext.Encoders(), ext.Sets(),
		cel.Variable(timeVariable, cel.TimestampType),
	}
	for _, root := range Roots {
		options = append(options, cel.Variable(root, cel.MapType(cel.StringType, cel.DynType)))
	}
	l = &language{
		functions: map[string][]*functions.Overload{},
		compiled:  otter.Must(&otter.Options[string, *Expression]{MaximumSize: 2048}),
	}
	if l.compiler, err = cel.NewEnv(options...); err != nil {
		return nil, err
	}
	if l.runtime, err = cel.NewCustomEnv(cel.OptionalTypes(), cel.CustomTypeAdapter(adapter{})); err != nil {
		return nil, err
	}
	for name, function := range l.compiler.Functions() {
		bindings, err := function.Bindings()
		if err != nil {
			return nil, err
		}
		if !l.runtime.HasFunction(name) {
			l.functions[name] = guarded(name, bindings)
		}
	}
	return l, nil
}

// CompileExpression compiles CEL of any result type.
func CompileExpression(source string) (*Expression, error) {
	l, err := sharedLanguage()
	if err != nil {
		return nil, fmt.Errorf("setting up CEL: %w", err)
	}
	if known, found := l.compiled.GetIfPresent(source); found {
		return known, nil
	}
	checked, err := l.check(source)
	if err != nil {
		return nil, err
	}
	program, err := l.program(checked)
	if err != nil {
		return nil, err
	}
	metered, searches := classify(checked.NativeRep())
	e := &Expression{output: checked.OutputType(), kind: kindOf(checked.NativeRep(), checked.NativeRep().Expr()),
		costly: metered || searches}
	if metered {
		e.metered = &sync.Pool{New: func() any { return l.meteredProgram(checked) }}
	} else {
		e.program = program
	}
	l.compiled.Set(source, e)
	return e, nil
}

func (l *language) check(source string) (*cel.Ast, error) {
	tree, issues := l.compiler.Parse(source)
	if issues.Err() == nil {
		if err := checkTypeGrowth(tree.NativeRep()); err != nil {
			return nil, err
		}
		useTimestamps(tree.NativeRep())
		tree, issues = l.compiler.Check(tree)
	}
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return nil, fmt.Errorf("line %d, column %d: %s", max(first.Location.Line(), 1), max(first.Location.Column(), 0)+1, first.Message)
	}
	return tree, checkComparisons(tree.NativeRep())
}

func (l *language) program(checked *cel.Ast, options ...cel.ProgramOption) (cel.Program, error) {
	called := map[string]bool{}
	ast.PreOrderVisit(checked.NativeRep().Expr(), ast.NewExprVisitor(func(e ast.Expr) { called[e.AsCall().FunctionName()] = true }))
	for name := range called {
		//nolint:staticcheck // Its replacement binds a function for a whole environment, not for one program.
		options = append(options, cel.Functions(l.functions[name]...))
	}
	options = append(options, cel.EvalOptions(cel.OptOptimize), cel.CustomDecoratorV2(boundLiterals),
		cel.OptimizeRegex(constantPattern(overloads.Matches), constantPattern(overloads.MatchesString)))
	return l.runtime.Program(checked, options...)
}

// compilePredicate compiles CEL that has to give true or false.
func compilePredicate(source string) (*Expression, error) {
	e, err := CompileExpression(source)
	if err == nil && e.output.Kind() != types.BoolKind && e.output.Kind() != types.DynKind {
		return nil, fmt.Errorf("it gives a %s, and a predicate must give true or false", e.output)
	}
	if err == nil && e.kind != "" && e.kind != aTruth {
		return nil, fmt.Errorf("it gives %s, and a predicate must give true or false", e.kind)
	}
	return e, err
}

// CompileNumber compiles CEL that has to give a number.
func CompileNumber(source string) (*Expression, error) {
	e, err := CompileExpression(source)
	if err == nil && e.kind != "" && e.kind != aNumber {
		return nil, fmt.Errorf("it gives %s, and must give a number; int() converts a text", e.kind)
	}
	return e, err
}

// activation lets CEL read a Document.
type activation Document

func (a *activation) Parent() cel.Activation { return nil }

func (a *activation) ResolveName(name string) (any, bool) {
	if name == timeVariable {
		return types.Timestamp{Time: a.Time.UTC()}, true
	}
	value := (*Document)(a).root(name)
	return value, value != nil
}

func (e *Expression) run(d *Document) (ref.Val, error) {
	turn, err := d.Budget.Begin(d.Context, e.costly)
	if err != nil {
		return nil, err
	}
	defer turn.End()
	program := e.program
	if e.metered != nil {
		metered := e.metered.Get().(*meteredProgram)
		defer e.metered.Put(metered)
		metered.started = time.Now()
		program = metered.program
	}
	result, _, err := program.Eval((*activation)(d))
	return result, err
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
	size := Size(result, maxTextBytes)
	if size > maxTextBytes {
		return nil, errTooLarge
	}
	if err := d.Budget.Spend(size); err != nil {
		return nil, err
	}
	return fromCEL(result)
}
