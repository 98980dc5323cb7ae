"""Statements of every kind. A block ends by hashing the variables that it
declared, so whatever it computed is seen."""
from collections.abc import Iterator
from contextlib import contextmanager

from generator.expressions import Expressions, Form, Variable
from generator.gotypes import BOOL, BYTE, INT, SCALARS, Type, hash_of

Signature = tuple[str, list[Type], list[Type]]


class Statements(Expressions):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.functions: list[Signature] = []
        self.exits: list[str] = []  # The jumps that are allowed here.
        self.depth = 0

    def declare(self, t: Type) -> str:
        self.variables.append((self.fresh("v"), t))
        return self.variables[-1][0]

    def some_place(self) -> Variable:
        found = self.place()
        assert found, "there are always package-level variables"
        return found

    @contextmanager
    def leaving_by(self, *exits: str) -> Iterator[None]:
        outer, self.exits = self.exits, list(exits)
        yield
        self.exits = outer

    def block(self, *opening: Form, size: int = 2) -> str:
        outer = len(self.variables)
        self.depth += 1
        lines = [form() for form in opening]
        lines += [self.statement() for _ in range(self.rng.randint(1, size))]
        lines += [hash_of(t, name) for name, t in self.variables[outer:]]
        self.depth -= 1
        del self.variables[outer:]
        return "{\n" + "\n".join(lines) + "\n}"

    def closure(self, *opening: Form) -> str:
        with self.leaving_by("return"):
            return "func() " + self.block(*opening)

    def definition(self) -> str:
        t = self.some_type()
        value = self.of(t)
        return f"{self.declare(t)} := {value}"

    def mutation(self) -> str:
        name, t = self.some_place()
        if t.kind == "int" and self.rng.random() < 0.7:
            return f"{name} {self.rng.choice('+-*^|')}= {self.of(t)}"
        if t.kind == "pointer":
            return f"if {name} != nil {{ *{name} = {self.of(t.elem)} }}"
        if t.kind == "map":
            key, value = self.of(t.parts[0], 1), self.of(t.elem)
            return self.one_of(
                f"delete({name}, {key})",
                f"if {name} != nil {{ {name}[{key}] = {value} }}")
        if t.kind == "slice":
            value = self.of(t.elem)
            return self.one_of(
                f"{name} = clip(append({name}, {value}))",
                lambda: f"copy({name}, {self.of(t)})",
                f"{name} = {name}[len({name})/2:]",
                f"for i := range {name} {{ {name}[i] = {value} }}")
        other, u = self.some_place()
        return f"{name}, {other} = {self.of(t)}, {self.of(u, 1)}"

    def method_call(self) -> str:
        name, t = self.some_place()
        if t in SCALARS or t.kind == "pointer":
            return hash_of(t, name)
        return self.one_of(
            f"mixer({name}).mixSelf()", f"mixer(&{name}).mixSelf()",
            f"hide({name}.mixSelf)()", f"defer {name}.mixSelf()",
            f"keep(mixer(&{name}).mixSelf)")

    def call(self, callee: Signature | None = None) -> str:
        if not self.functions:
            return self.mutation()
        name, params, results = callee or self.rng.choice(self.functions)
        # Each argument is a variable first, so the call comes after them all.
        values = [self.of(t, 1) for t in params]
        args = [self.fresh("a") for _ in params]
        lines = [f"{arg} := {value}" for arg, value in zip(args, values)]
        function = self.one_of(name, name, f"hide({name})")
        targets = ", ".join(self.declare(t) for t in results)
        return "\n".join(
            [*lines, f"{targets} := {function}({', '.join(args)})",
             "scribble(2)"])

    def jump(self) -> str:
        return f"if {self.of(BOOL)} {{ {self.rng.choice(self.exits)} }}"

    def fault(self) -> str:
        return self.one_of(
            lambda: f"_ = 1 / {self.of(INT, 1)}",
            lambda: f"_ = [3]int{{}}[{self.of(BYTE, 1)}]",
            lambda: f"_ = {self.of(INT, 0)} << {self.of(INT, 1)}",
            lambda: f"_ = *pick({self.of(BOOL, 1)}, nil, &fuel)",
            lambda: f"if {self.of(BOOL, 1)} {{ panic({self.of(INT, 1)}) }}",
            lambda: f"_ = any({self.some_place()[0]}).(int)")

    def recovery(self) -> str:
        """A closure that may panic part of the way through, and recovers."""
        def handler() -> str:
            return f"defer {self.closure(lambda: 'mixPanic(recover())')}()"

        def deferred_fault() -> str:
            return self.one_of(
                "", lambda: f"defer func() {{ {self.fault()} }}()")

        return self.closure(self.definition, handler, deferred_fault,
                            self.mutation, self.fault) + "()"

    def loop(self, *opening: Form) -> str:
        label, count = self.fresh("L"), self.rng.randint(1, 4)
        head = self.one_of(f"i := 0; i < {count}; i++", f"i := range {count}",
                           f"i := range upTo({count})")
        with self.leaving_by(*self.exits, f"break {label}",
                             f"continue {label}"):
            body = self.block(lambda: f"{self.declare(INT)} := i; "
                              f"if i < 0 {{ break {label} }}", *opening)
        return f"{label}: for {head} {body}"

    def branch(self) -> str:
        label = self.fresh("L")
        return self.one_of(
            lambda: f"if {self.of(BOOL)} {self.block()} else {self.block()}",
            lambda: f"if {self.of(BOOL)} {{ goto {label} }}\n"
                    f"{self.block()}\n{label}: mix(1)",
            lambda: f"switch {self.of(self.some_type('int'))} & 3 {{\n"
                    f"case 0: {self.mutation()}; fallthrough\n"
                    f"case 2: {self.block()}\ndefault: {self.mutation()}\n}}")

    def statement(self) -> str:
        forms: list[Form] = [self.definition, self.mutation, self.mutation,
                             self.mutation, self.method_call]
        if self.depth > 1:
            forms.append(self.jump)
        if self.depth < 3:
            forms += [self.call, self.loop, self.branch]
        if self.depth < 2:
            forms += [self.recovery, self.loop]
        return self.one_of(*forms)
