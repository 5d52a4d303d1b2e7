// As python.py.
package main

import (
	"bufio"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strings"
)

func main() {
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		file, err := parser.ParseFile(token.NewFileSet(), paths.Text(), nil, 0)
		if err != nil {
			continue
		}
		row := []string{paths.Text()}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				name := node.Name.Name
				if (strings.HasPrefix(name, "Test") || strings.HasPrefix(name, "Fuzz")) && name != "TestMain" {
					row = append(row, name)
				}
			case *ast.CallExpr:
				if types.ExprString(node.Fun) == "t.Run" {
					if _, isLiteral := node.Args[0].(*ast.BasicLit); isLiteral {
						row = append(row, "?")
					}
				}
			}
			return true
		})
		fmt.Println(strings.Join(row, "\t"))
	}
}
