# For each path on stdin: the path, then the names of its tests, parted by tabs. A file that is not valid is left out.
import ast
import sys


def tests(body):
    for node in body:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            if node.name.startswith("test") and not any("fixture" in ast.dump(d)[:80] for d in node.decorator_list):
                yield node.name
        else:
            yield from tests(ast.iter_child_nodes(node))


for path in sys.stdin.read().splitlines():
    try:
        print(path, *tests([ast.parse(open(path, "rb").read())]), sep="\t")
    except SyntaxError:
        pass
