"""Programs that are large in one way, as generated code is. Each uses all
that it declares, with values that the optimiser cannot know, and exits with 0
if it computes the right answer."""
from collections.abc import Callable
from typing import NamedTuple

Files = dict[str, str]


def each(size: int, template: str) -> str:
    return "".join(template.format(i=i, next=i + 1) for i in range(size))


def command(declarations: str, result: str, wanted: int) -> Files:
    """In these, `one` is 1."""
    return {"main.go": f"package main\n{declarations}\n"
                       "var ones = map[int]int{0: 1}\nvar one = ones[0]\n"
                       f"func main() {{ if {result} != {wanted} "
                       '{ panic("wrong") } }\n'}


def counting(name: str, rest: str) -> str:
    """Ten lines: a function of x that gives one more than Rest does."""
    return (f"func {name}(s []int, x int) int {{{{\nfor i, v := range s {{{{\n"
            "if v > x+{i} {{\ns[i] = x\n}}\n}}\n"
            f"n := {rest}\nreturn n + 1\n}}}}\n\n")


def lines(size: int) -> Files:
    count = size // 10
    return command(each(count, counting("f{i}", "f{next}(s, x)"))
                   + f"func f{count}([]int, int) int {{ return 0 }}",
                   "f0(make([]int, one), one)", count)


def statements(size: int) -> Files:
    body = each(size // 4, "v{i} := s[{i}%len(s)] + {i}\n"
                           "if v{i} == x {{ note(v{i}) }}\n"
                           "x += v{i} - {i}\ns[x&7] = 1\n")
    return command("var notes []int\n//go:noinline\n"
                   "func note(x int) { notes = append(notes, x) }\n"
                   "func f(x int, s []int) int {\nfor i := range s "
                   f"{{ s[i] = 1 }}\n{body}return x\n}}",
                   "f(0, make([]int, 8*one))", size // 4)


def cases(size: int) -> Files:
    return command("func f(x int, s []int) int {\nswitch x {\n"
                   + each(size, "case {i}: return s[x-{i}] + {next}\n")
                   + "}\nreturn 0\n}",
                   f"f({size - 1}*one, make([]int, one))", size)


def sparse_cases(size: int) -> Files:
    """Each returns a constant, so they all meet in one phi."""
    cases = "".join(f"case {i * i}: return {i + 1}\n" for i in range(size))
    return command("func f(x int) int {\nswitch x {\n" + cases
                   + "}\nreturn 0\n}", f"f({(size - 1) ** 2}*one)", size)


def string_cases(size: int) -> Files:
    """All have one length."""
    return command("func f(x string) int {\nswitch x {\n"
                   + each(size, 'case "key{i:05}": return {next}\n')
                   + "}\nreturn 0\n}",
                   f'f("-key{size - 1:05}"[one:])', size)


def map_literal(size: int) -> Files:
    return command("var m = map[string][]int{\n"
                   + each(size, '"key{i}": {{{i}, {next}}},\n') + "}",
                   f'm["key{size - 1}"][one]', size)


def slice_literal(size: int) -> Files:
    return command("type T struct { name string; n int }\nvar s = []*T{\n"
                   + each(size, '{{"name{i}", {next}}},\n') + "}",
                   f"s[{size - 1}*one].n", size)


def total(size: int) -> Files:
    return command(f"func f(a *[{size}]int) int {{ return 0"
                   + each(size, " +\na[{i}]") + f"\n}}\nvar a [{size}]int\n"
                   "func init() { for i := range a { a[i] = one } }",
                   "f(&a)", size)


def packages(size: int) -> Files:
    """Each imports the next, so the last is under all the others."""
    files = command('import "m/p0"', "p0.F(make([]int, one), one)", size)
    for i in range(size):
        files[f"p{i}/p.go"] = (
            'package p{i}\nimport "m/p{next}"\n'
            + counting("F", "p{next}.F(s, x)")).format(i=i, next=i + 1)
    files[f"p{size}/p.go"] = (f"package p{size}\n"
                              "func F([]int, int) int { return 0 }\n")
    return files | {"go.mod": "module m\ngo 1.26\n"}


class Shape(NamedTuple):
    write: Callable[[int], Files]
    size: int


SHAPES = {
    "lines": Shape(lines, 100_000),
    "statements": Shape(statements, 20_000),
    "cases": Shape(cases, 10_000),
    "sparse cases": Shape(sparse_cases, 10_000),
    "string cases": Shape(string_cases, 10_000),
    "map": Shape(map_literal, 100_000),
    "slice": Shape(slice_literal, 100_000),
    "sum": Shape(total, 100_000),
    "packages": Shape(packages, 200),
}
