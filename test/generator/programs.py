"""Whole programs. Each prints hashes of its variables, always terminates, and
relies on nothing that the specification leaves open."""
from pathlib import Path
from random import Random
from typing import Callable

from generator.expressions import Expressions, Variable
from generator.gotypes import (BOOL, BYTE, INT, INT_TYPES, SCALARS, Type,
                               declaration, hash_of, make_types)

Signature = tuple[str, list[Type], list[Type]]


class Program(Expressions):
    def __init__(self, seed: int) -> None:
        rng = Random(seed)
        super().__init__(rng, make_types(rng, 12))
        self.functions: list[Signature] = []
        self.loops: list[str] = []
        self.names = self.calls = 0

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def declare(self, t: Type) -> str:
        self.variables.append((self.fresh("v"), t))
        return self.variables[-1][0]

    def some_place(self) -> Variable:
        found = self.place()
        assert found, "there are always package-level variables"
        return found

    def block(self, depth: int, opening: Callable[[], str] = str) -> str:
        outer = len(self.variables)
        lines = [opening()]
        lines += [self.statement(depth) for _ in range(self.rng.randint(2, 5))]
        lines += [hash_of(t, name) for name, t in self.variables[outer:]]
        del self.variables[outer:]
        return "{\n" + "\n".join(lines) + "\n}"

    def closure(self, depth: int, opening: Callable[[], str] = str) -> str:
        loops, self.loops = self.loops, []
        text = "func() " + self.block(depth, opening) + "()"
        self.loops = loops
        return text

    def mutation(self) -> str:
        rng = self.rng
        name, t = self.some_place()
        if t.kind == "int" and rng.random() < 0.7:
            return f"{name} {rng.choice('+-*^|')}= {self.of(t)}"
        if t.kind == "pointer":
            return f"if {name} != nil {{ *{name} = {self.of(t.elem)} }}"
        if t.kind == "map":
            key = self.of(t.parts[0], 1)
            return rng.choice([
                f"delete({name}, {key})",
                f"if {name} != nil {{ {name}[{key}] = {self.of(t.elem)} }}"])
        if t.kind == "slice":
            return rng.choice([
                f"{name} = clip(append({name}, {self.of(t.elem)}))",
                f"copy({name}, {self.of(t)})",
                f"{name} = {name}[len({name})/2:]",
                f"for i := range {name} {{ {name}[i] = {self.of(t.elem)} }}"])
        other, u = self.some_place()
        return f"{name}, {other} = {self.of(t)}, {self.of(u)}"

    def risky(self, depth: int) -> str:
        """A closure that may panic part of the way through, and recovers."""
        def opening() -> str:
            name, t = self.some_place()
            cause = self.rng.choice([
                f"_ = 1 / {self.of(INT, 1)}",
                f"_ = [3]int{{}}[{self.of(BYTE, 1)}]",
                f"if {self.of(BOOL, 1)} {{ panic(1) }}",
                f"_ = any({name}).(int)"])
            return (f"defer func() {{ mix(bit(recover() != nil)); "
                    f"{hash_of(t, name)} }}()\n{self.mutation()}\n{cause}")
        return self.closure(depth, opening)

    def loop(self, depth: int) -> str:
        label, count = self.fresh("L"), self.rng.randint(1, 4)
        head = self.rng.choice([f"i := 0; i < {count}; i++",
                                f"i := range {count}",
                                f"i := range upTo({count})"])
        self.loops.append(label)
        body = self.block(depth, lambda: f"{self.declare(INT)} := i; "
                          f"if i < 0 {{ break {label} }}")
        self.loops.pop()
        return f"{label}: for {head} {body}"

    def call(self) -> str:
        name, params, results = self.rng.choice(self.functions)
        # Each argument is a variable first, so the call comes after them all.
        values = [self.of(t, 2) for t in params]
        args = [self.declare(t) for t in params]
        lines = [f"{arg} := {value}" for arg, value in zip(args, values)]
        callee = self.rng.choice([name, name, f"hide({name})"])
        targets = ", ".join(self.declare(t) for t in results)
        return "\n".join([*lines, f"{targets} := {callee}({', '.join(args)})",
                          "scribble(2)"])

    def statement(self, depth: int) -> str:
        rng, depth = self.rng, depth - 1
        form = rng.randrange(15 if depth >= 0 else 9)
        name, t = self.some_place()
        if form < 2:
            t = rng.choice(self.types)
            value = self.of(t)
            return f"{self.declare(t)} := {value}"
        if form == 5 and self.functions and self.calls < 2:
            self.calls += 1
            return self.call()
        if form == 6 and self.loops:
            jump = rng.choice(["break", "continue"])
            return f"if {self.of(BOOL)} {{ {jump} {rng.choice(self.loops)} }}"
        if form == 7 and t not in SCALARS and t.kind != "pointer":
            return rng.choice([f"mixer({name}).mixSelf()",
                               f"mixer(&{name}).mixSelf()",
                               f"hide({name}.mixSelf)()",
                               f"defer {name}.mixSelf()",
                               f"escaped = &{name}"])
        if form == 8:
            return hash_of(t, name)
        if form == 9:
            return (f"if {self.of(BOOL)} {self.block(depth)} "
                    f"else {self.block(depth)}")
        if form in (10, 11):
            return self.loop(depth)
        if form == 12:
            return (f"switch {self.of(rng.choice(INT_TYPES))} & 3 {{\n"
                    f"case 0: {self.block(depth)}; fallthrough\n"
                    f"case 2: {self.block(depth)}\n"
                    f"default: {self.mutation()}\n}}")
        if form == 13:
            return self.risky(depth)
        return self.closure(depth) if form == 14 else self.mutation()

    def function(self) -> str:
        rng, outer, name = self.rng, len(self.variables), self.fresh("f")
        params = rng.choices(self.types, k=rng.randint(0, 7))
        results = rng.choices(self.types, k=rng.randint(1, 4))
        self.calls = 0
        head = [", ".join(f"{self.declare(t)} {t.name}" for t in types)
                for types in (params, results)]
        body = self.block(3)
        returned = ", ".join(self.of(t, 2) for t in results)
        del self.variables[outer:]
        self.functions = [*self.functions[-2:], (name, params, results)]
        return (f"{rng.choice(['', '//go:noinline'])}\n"
                f"func {name}({head[0]}) ({head[1]}) {{\n"
                f"if fuel--; fuel < 0 {{ return }}\n{body}\n"
                f"return {returned}\n}}\n")

    def text(self) -> str:
        parts = [(Path(__file__).parent / "prelude.go.txt").read_text(),
                 "var fuel int"]
        parts += [declaration(t) for t in self.types if t not in SCALARS]
        for t in self.rng.sample(self.types, 4):
            value = self.of(t, 1)
            parts.append(f"var {self.declare(t)} {t.name} = {value}")
        steps = []
        for _ in range(6):
            parts.append(self.function())
            step = self.block(0, self.call)
            steps.append(f"fuel = 50\n{step}\nprintln(sum)")
        return "\n".join([*parts, "func main() {", *steps, "}\n"])
