package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// taker is a function or a type whose argument or field at index becomes a reason, after prefix.
type taker struct {
	name   string
	index  int
	prefix string
}

type scanner struct {
	positions *token.FileSet
	files     []*ast.File
	computed  map[string][]string
	takers    map[taker]bool
	reasons   map[string]bool
}

// scan reads the files until it finds no more takers.
func (s *scanner) scan() error {
	for {
		known := len(s.takers)
		var errs []error
		for _, file := range s.files {
			for _, decl := range file.Decls {
				ast.Inspect(decl, func(node ast.Node) bool {
					errs = append(errs, s.visit(file.Name.Name, decl, node))
					return true
				})
			}
		}
		if len(s.takers) == known {
			return errors.Join(errs...)
		}
	}
}

func (s *scanner) visit(pkg string, in ast.Decl, node ast.Node) (err error) {
	var callee ast.Expr
	var args []ast.Expr
	switch n := node.(type) {
	case *ast.CallExpr:
		callee, args = n.Fun, n.Args
	case *ast.CompositeLit:
		callee, args = n.Type, n.Elts
	}
	var names []string
	switch c := callee.(type) {
	case *ast.Ident:
		names = []string{pkg + "." + c.Name}
	case *ast.SelectorExpr:
		names = []string{types.ExprString(c), pkg + ".()." + c.Sel.Name}
	}
	for t := range s.takers {
		if !slices.Contains(names, t.name) {
			continue
		}
		for i, arg := range args {
			field, keyed := arg.(*ast.KeyValueExpr)
			if keyed && types.ExprString(field.Key) == "Reason" {
				err = errors.Join(err, s.add(pkg, in, t.prefix, field.Value))
			} else if !keyed && i == t.index {
				err = errors.Join(err, s.add(pkg, in, t.prefix, arg))
			}
		}
	}
	return err
}

// add records the reasons that an expression can be.
func (s *scanner) add(pkg string, in ast.Decl, prefix string, expr ast.Expr) error {
	if text, ok := s.constant(pkg, in, expr); ok {
		s.reasons[prefix+text] = true
		return nil
	}
	if sum, ok := expr.(*ast.BinaryExpr); ok {
		if text, ok := s.constant(pkg, in, sum.X); ok {
			return s.add(pkg, in, prefix+text, sum.Y)
		}
	}
	written := types.ExprString(expr)
	if function, ok := in.(*ast.FuncDecl); ok {
		if index := slices.Index(parameters(function), written); index >= 0 {
			if function.Recv != nil {
				pkg += ".()"
			}
			s.takers[taker{pkg + "." + function.Name.Name, index, prefix}] = true
			return nil
		}
	}
	values, ok := s.computed[pkg+": "+written]
	if !ok {
		return fmt.Errorf("%s: cannot tell which reasons %s can be: write a string there, or list them under %q in pkg/api/internal/reasons/main.go",
			s.positions.Position(expr.Pos()), written, pkg+": "+written)
	}
	for _, value := range values {
		s.reasons[prefix+value] = true
	}
	return nil
}

// constant reads a string literal, or a constant that the declaration or else its package sets to one.
func (s *scanner) constant(pkg string, in ast.Decl, expr ast.Expr) (text string, ok bool) {
	if literal, isLiteral := expr.(*ast.BasicLit); isLiteral {
		text, err := strconv.Unquote(literal.Value)
		return text, err == nil
	}
	var scopes []ast.Node
	ast.Inspect(in, func(node ast.Node) bool {
		scopes = append(scopes, node)
		return true
	})
	for _, file := range s.files {
		if file.Name.Name == pkg {
			for _, decl := range file.Decls {
				scopes = append(scopes, decl)
			}
		}
	}
	for _, scope := range scopes {
		if decl, isGeneral := scope.(*ast.GenDecl); isGeneral && decl.Tok == token.CONST {
			for _, spec := range decl.Specs {
				value := spec.(*ast.ValueSpec)
				for i := range value.Values {
					if value.Names[i].Name == types.ExprString(expr) {
						return s.constant(pkg, in, value.Values[i])
					}
				}
			}
		}
	}
	return "", false
}

func parameters(function *ast.FuncDecl) (names []string) {
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}
