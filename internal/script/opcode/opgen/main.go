// Opgen writes a struct of typed operands for each opcode that has a constant in
// package opcode. It runs in that package's folder.
//
// Each file of constants yields one file in package op, but for core.go: the
// machine runs those opcodes itself, so their structs go to package vm.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/maid/internal/script/opcode"
)

const generatedEnding = "_gen.go"

func main() {
	if err := write("."); err != nil {
		log.Fatal(err)
	}
}

func write(table string) error {
	files, err := generate(table)
	if err != nil {
		return err
	}
	for _, path := range generatedBefore(table) {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	for path, source := range files {
		if err := os.WriteFile(path, source, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// generatedBefore lists the generated files that exist beside the table's folder.
func generatedBefore(table string) []string {
	paths, _ := filepath.Glob(filepath.Join(table, "..", "*", "*"+generatedEnding))
	return paths
}

// generate returns the source of each generated file by its path.
func generate(table string) (map[string][]byte, error) {
	paths, _ := filepath.Glob(filepath.Join(table, "*.go"))
	files := map[string][]byte{}
	for _, path := range paths {
		rows, err := rowsOf(path)
		if err != nil {
			return nil, err
		}
		if len(rows) == 0 {
			continue
		}
		domain := strings.TrimSuffix(filepath.Base(path), ".go")
		out := file{Package: "op", Domain: domain, Rows: rows}
		if domain == "core" {
			out.Package = "vm"
		}
		source, err := out.source()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		files[filepath.Join(table, "..", out.Package, domain+generatedEnding)] = source
	}
	return files, nil
}

// row is an opcode with the name of its constant.
type row struct {
	Constant string
	*opcode.Info
}

// rowsOf returns the opcodes that a file has constants for, and that maid runs.
func rowsOf(path string) (rows []row, err error) {
	source, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(source) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || fmt.Sprint(spec.Type) != "Code" || len(spec.Values) != 1 {
			continue
		}
		number, ok := spec.Values[0].(*ast.BasicLit)
		if !ok {
			continue
		}
		code, err := strconv.ParseUint(number.Value, 0, 16)
		if err != nil {
			return nil, err
		}
		if info := opcode.Lookup(opcode.Code(code)); info != nil && info.Status != opcode.Missing {
			rows = append(rows, row{spec.Names[0].Name, info})
		}
	}
	return rows, nil
}
