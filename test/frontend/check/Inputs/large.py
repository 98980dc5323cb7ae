"""Write a program that is very large in one way. Usage: large.py SHAPE SIZE"""
import sys
from collections.abc import Callable


def each(size: int, template: str) -> str:
    return "".join(template.format(i=i, next=i + 1) for i in range(size))


SHAPES: dict[str, Callable[[int], str]] = {
    "sum": lambda n: "func f(x int) int { return x" + each(n, "+x") + " }",
    "shifts": lambda n: "var s uint\nvar _ int8 = 1" + each(n, "+1<<s"),
    "cases": lambda n: ("func f(x int) { switch x {\n"
                        + each(n, "case {i}:\n") + "} }"),
    "type-cases": lambda n: ("func f(x any) { switch x.(type) {\n"
                             + each(n, "case [{i}]int:\n") + "} }"),
    "map": lambda n: "var _ = map[string]int{" + each(n, '"{i}": 0,') + "}",
    "locals": lambda n: ("func f(v0 int) {\n" + each(n, "v{next} := v{i}\n")
                         + f"_ = v{n} }}"),
    "globals": lambda n: each(n, "var v{i} = v{next}\n") + f"var v{n} int",
    "types": lambda n: (each(n, "type T{i} struct{{ T{next} }}\n")
                        + f"type T{n} int"),
    "functions": lambda n: (each(n, "func f{i}() int {{ return f{next}() }}\n")
                            + f"func f{n}() int {{ return f0() }}\n"
                            + "var _ = f0()"),
    "fields": lambda n: ("type T struct {" + each(n, "f{i} int;") + "}\n"
                         + "var _ = T{" + each(n, "f{i}: 0,") + "}"),
    "digits": lambda n: "const _ = " + "1" * n,
}

print("package p\n" + SHAPES[sys.argv[1]](int(sys.argv[2])))
