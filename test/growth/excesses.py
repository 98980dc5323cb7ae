"""Programs that must be refused quickly, mostly for a limit in docs/limits.md.
Most are a few lines that describe something enormous."""
from typing import NamedTuple

from growth.shapes import each


class Excess(NamedTuple):
    declarations: str
    error: str
    padding: int = 0  # Bytes to add to the file.


def chain(step: str, rest: str, length: int = 40) -> str:
    return each(length, step + "\n") + rest


EXCESSES = {
    "file size": Excess("", "too much source", padding=128 << 20),
    "parentheses": Excess("var _ = " + "(" * 10**6, "max nesting depth"),
    "blocks": Excess("func f() " + "{" * 10**6, "max nesting depth"),
    "operators": Excess("var _ = " + "1+" * 10**6, "max nesting depth"),
    "digits": Excess("const _ = " + "1" * 10**6, "excessively long constant"),
    "integer": Excess(chain("const c{next} = c{i} * c{i}", "const c0 = 2"),
                      "constant multiplication overflow"),
    "float": Excess(chain("const c{next} = c{i} * c{i}", "const c0 = 2.1"),
                    "constant result is not representable"),
    "string": Excess(
        chain("const c{next} = c{i} + c{i}", 'const c0 = "a"; var S = c40'),
        "constant string too long"),
    "strings in errors": Excess(
        chain("const c{next} = c{i} + c{i}", 'const c0 = "a"\n', 26) +
        each(100, 'const _ = (c26 + "{i}") << 1\n'), "must be integer"),
    "type size": Excess(
        chain("type T{next} struct{{ a, b T{i} }}", "type T0 [1 << 20]int"),
        "larger than address space"),
    "instance size": Excess(
        "func F[T any]() any { return new([1 << 40]T) }; "
        "var A = F[[1 << 30]int]", "larger than address space"),
    "channel element": Excess(
        "func F[T any]() any { return make(chan T) }; var A = F[[1 << 13]int]",
        "channel element type too large"),
    "variable size": Excess("var A [1 << 40]byte", "symbol too large"),
    "data size": Excess(
        "var A, B, C [1 << 30]byte; func init() { println(&A, &B, &C) }",
        "too much data"),
    "frame size": Excess("func f([1 << 40]byte) {}", "stack frame too large"),
    "alias": Excess(
        chain("type T{next} = struct{{ a, b T{i} }}", "type T0 = int"),
        "too many parts"),
    "generic alias": Excess(
        chain("type T{next}[P any] = struct{{ a, b T{i}[P] }}",
              "type T0[P any] = []P"), "too many parts"),
    "type name": Excess(
        chain("type T{next} = struct{{ a, b *T{i} }}",
              f"type T0 = struct{{ {'x' * 10**4} int }}; var A any = T12{{}}",
              length=12),
        r"main\.go:.* type name too long"),
    "endless instances": Excess("func F[T any]() { F[*T]() }",
                                "instantiation cycle"),
    "instance depth": Excess(
        chain("func F{i}[T any]() {{ F{next}[[]T]() }}",
              "func F5000[T any]() {}; var A = F0[int]", length=5000),
        "instantiated too deeply"),
    "function instances": Excess(
        chain("func F{i}[T any]() {{ F{next}[*T](); F{next}[[]T]() }}",
              "func F40[T any]() {}; var A = F0[int]"),
        "too many instances"),
    "type instances": Excess(
        chain("type G{i}[T any] struct{{ a G{next}[*T]; b G{next}[[]T] }}",
              "type G40[T any] int; var A G0[int]"),
        "too many instances"),
    "generic size": Excess(
        chain("type G{i}[T any] struct{{ a, b G{next}[T] }}",
              "type G40[T any] struct{ x T }; var A G0[int]"),
        "symbol too large"),
    "type descriptors": Excess(
        chain("type G{i}[T any] struct{{ a *G{next}[*T]; b *G{next}[[]T] }}",
              "type G40[T any] int; var A any = G0[int]{}"),
        "too many instances"),
}
