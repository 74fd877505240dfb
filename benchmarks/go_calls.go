// Prints what go/types resolves each call to: go run benchmarks/go_calls.go FOLDER > calls.jsonl
//
// The folder is one module. Without its dependencies it has errors, and its own calls are resolved
// all the same.
package main

import (
	"encoding/json"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	fileSet  = token.NewFileSet()
	standard = importer.ForCompiler(fileSet, "source", nil)
	info     = types.Info{Uses: map[*ast.Ident]types.Object{}}
)

// A module has the files of each package, by its import path.
type module struct {
	files   map[string][]*ast.File
	checked map[string]*types.Package
}

func (m module) Import(name string) (*types.Package, error) {
	if m.files[name] == nil {
		if host, _, _ := strings.Cut(name, "/"); strings.Contains(host, ".") {
			return nil, fs.ErrNotExist
		}
		return standard.Import(name)
	}
	if _, isBegun := m.checked[name]; !isBegun {
		m.checked[name] = types.NewPackage(name, "")
		config := types.Config{Importer: m, Error: func(error) {}}
		types.NewChecker(&config, fileSet, m.checked[name], &info).Files(m.files[name])
	}
	return m.checked[name], nil
}

func main() {
	build.Default.CgoEnabled = false
	if err := os.Chdir(os.Args[1]); err != nil {
		panic(err)
	}
	manifest, _ := os.ReadFile("go.mod")
	root := string(regexp.MustCompile(`(?m)^module (\S+)`).FindSubmatch(manifest)[1])
	project := module{map[string][]*ast.File{}, map[string]*types.Package{}}
	var files []*ast.File
	filepath.WalkDir(".", func(name string, _ fs.DirEntry, _ error) error {
		if path.Ext(name) == ".go" {
			file, _ := parser.ParseFile(fileSet, name, nil, 0)
			files = append(files, file)
			key := path.Join(root, path.Dir(name))
			if strings.HasSuffix(file.Name.Name, "_test") {
				key += "_test"
			}
			if isBuilt, _ := build.Default.MatchFile(".", name); isBuilt {
				project.files[key] = append(project.files[key], file)
			}
		}
		return nil
	})
	for name := range project.files {
		project.Import(name)
	}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			if call, isCall := node.(*ast.CallExpr); isCall {
				report(call.Fun)
			}
		}
	}
}

// What a variable holds is not known to the checker, so a call of one counts as not typed.
func report(callee ast.Expr) {
	switch callee := callee.(type) {
	case *ast.SelectorExpr:
		report(callee.Sel)
	case *ast.IndexExpr:
		report(callee.X)
	case *ast.IndexListExpr:
		report(callee.X)
	case *ast.Ident:
		called, targets := info.Uses[callee], [][]any{}
		_, isVariable := called.(*types.Var)
		if function, isFunction := called.(*types.Func); isFunction {
			declared := fileSet.Position(function.Pos())
			targets = append(targets, []any{declared.Filename, declared.Line, function.Name()})
		}
		at := fileSet.Position(callee.Pos())
		json.NewEncoder(os.Stdout).Encode([]any{at.Filename, at.Line, called != nil && !isVariable, targets})
	}
}
