package expression

import (
	"context"
	"strings"
	"unicode/utf8"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/overloads"
)

// CheckFilter returns an *Error for an expression that may not be saved as a filter.
func CheckFilter(ctx context.Context, tenant, source string) error {
	return check(ctx, tenant, source, true)
}

// CheckTransform returns an *Error for an expression that may not be saved as a transform.
func CheckTransform(ctx context.Context, tenant, source string) error {
	return check(ctx, tenant, source, false)
}

func check(ctx context.Context, tenant, source string, isFilter bool) error {
	if source == "" {
		return nil
	}
	if !utf8.ValidString(source) || strings.ContainsRune(source, 0) {
		return &Error{Line: 1, Column: 1, Message: "an expression must be UTF-8 text without a NUL"}
	}
	// Checks have a queue of their own, so that a tenant can mend the expressions that fill its other one.
	done, err := longTurns.Take(ctx, "checks of "+tenant, source)
	if err != nil {
		return err
	}
	defer done()

	parsed, failure := parse(source)
	if failure != nil {
		return failure
	}
	untypeLoopVariables(parsed.NativeRep())
	checked, issues := environment().Check(parsed)
	if issues.Err() != nil {
		return firstIssue(issues)
	}
	if gives := checked.OutputType(); isFilter && !gives.IsAssignableType(cel.BoolType) {
		return &Error{Line: 1, Column: 1, Message: "a filter must give true or false, and this gives " + gives.TypeName()}
	}
	if failure := compile(source).err; failure != nil {
		return failure
	}
	return nil
}

// untypeLoopVariables makes every bound variable dyn. Otherwise each link of a
// chain such as .map(x, {x: x}) doubles the type that the checker works on.
func untypeLoopVariables(tree *ast.AST) {
	factory, id := ast.NewExprFactory(), ast.MaxID(tree)
	untyped := func(e ast.Expr) ast.Expr {
		id++
		return factory.NewCall(id, overloads.TypeConvertDyn, e)
	}
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() != ast.ComprehensionKind {
			return
		}
		loop := e.AsComprehension()
		start := loop.AccuInit()
		// The accumulator of optMap is the user's own variable. The others are hidden.
		if !strings.HasPrefix(loop.AccuVar(), "@") {
			start = untyped(start)
		}
		e.SetKindCase(factory.NewComprehension(e.ID(), untyped(loop.IterRange()), loop.IterVar(), loop.AccuVar(), start,
			loop.LoopCondition(), loop.LoopStep(), loop.Result()))
	}))
}
