"""Expressions that have no effects and cannot panic, so that the order in
which a compiler evaluates them does not show."""
from collections.abc import Callable
from random import Random

from generator.gotypes import (BOOL, BYTE, FLOAT_TYPES, INT, INT_TYPES,
                               INTEGERS, SCALARS, STRING, Type, make_types)

Variable = tuple[str, Type]
Form = Callable[[], str]


class Expressions:
    def __init__(self, seed: int) -> None:
        self.seed, self.names = seed, 0
        self.rng = Random(seed)
        self.types = make_types(self.rng, [self.fresh("T") for _ in range(4)])
        self.variables: list[Variable] = []

    def fresh(self, prefix: str) -> str:
        """Programs share a package, so a name has the seed in it."""
        self.names += 1
        return f"{prefix}{self.names}_{self.seed}"

    def one_of(self, *forms: str | Form) -> str:
        form = self.rng.choice(forms)
        return form if isinstance(form, str) else form()

    def some_type(self, *kinds: str) -> Type:
        return self.rng.choice([t for t in self.types
                                if t.kind in kinds or not kinds])

    def place(self, wanted: Type | None = None) -> Variable | None:
        """A variable, or a field or an element of one."""
        found: list[Variable] = []
        pending = list(self.variables)
        while pending:
            name, t = pending.pop()
            if wanted is None or wanted.name == t.name:
                found.append((name, t))
            if t.kind == "struct":
                pending += [(f"{name}.f{i}", part)
                            for i, part in enumerate(t.parts)]
            elif t.kind == "array":
                pending.append((f"{name}[{self.rng.randrange(t.length)}]",
                                t.elem))
        return self.rng.choice(found) if found else None

    def scalar(self, t: Type) -> str:
        rng = self.rng
        if t.kind == "int":
            bits, signed = INTEGERS[t.name]
            low = -(1 << bits - 1) if signed else 0
            high = low + (1 << bits) - 1
            text = str(rng.choice([low, high, 0, 1, -signed, bits, 7,
                                   rng.randint(low, high), rng.randrange(99)]))
        elif t.kind == "float":
            text = rng.choice(["0", "1", "-2.5", "1e30", "3e9", "1e-30",
                               repr(rng.uniform(-300, 300))])
        elif t == BOOL:
            text = rng.choice(["true", "false"])
        else:
            text = rng.choice(['""', '"a"', '"héllo"', r'"\xff世"', '"abcdef"'])
        return f"{rng.choice(['id', 'hide'])}[{t.name}]({text})"

    def literal(self, t: Type, depth: int) -> str:
        if t in SCALARS:
            return self.scalar(t)
        if t.kind == "pointer":
            held = self.place(t.elem)
            if held and self.rng.random() < 0.6:
                return f"&{held[0]}"
            return f"new({self.of(t.elem, depth)})"
        if t.kind == "func":
            return (f"{t.name}(func() {t.elem.name} "
                    f"{{ return {self.of(t.elem, depth)} }})")
        if t.kind == "struct":
            elements = [f"f{i}: {self.of(part, depth)}"
                        for i, part in enumerate(t.parts)
                        if self.rng.random() < 0.6]
        elif t.kind == "map":  # Equal keys would be set in either order.
            elements = [f"{self.of(t.parts[0], 0)}: {self.of(t.elem, depth)}"]
        else:
            elements = [self.of(t.elem, depth)
                        for _ in range(self.rng.randint(0, min(t.length, 3)))]
        return f"({t.name}{{{', '.join(elements)}}})"

    def number(self, t: Type, depth: int) -> str:
        rng = self.rng
        if rng.random() < 0.2:
            source = rng.choice(INT_TYPES + FLOAT_TYPES)
            return f"{t.name}({self.of(source, depth)})"
        x = self.of(t, depth)

        def binary(*operators: str) -> Form:
            return lambda: f"({x} {rng.choice(operators)} {self.of(t, depth)})"

        forms: list[str | Form] = [
            binary("+", "-"), binary("+", "-", "*"), f"(- {x})",
            lambda: f"{rng.choice(['min', 'max'])}({x}, {self.of(t, depth)})"]
        if t.kind == "float":
            # The conversion forbids fusing a product with a sum.
            return f"{t.name}({self.one_of(*forms, binary('/'))})"
        return self.one_of(
            *forms, binary("&", "|", "^", "&^"), f"(^{x})",
            lambda: f"({x} {rng.choice(['<<', '>>'])} "
                    f"({self.of(BYTE, depth)} % 70))",
            lambda: f"({x} {rng.choice('/%')} ({self.of(t, depth)} | 1))",
            f"({x} {rng.choice(['/', '%', '<<', '>>'])} {rng.randint(1, 70)})",
            lambda: f"({x} + {t.name}(len({self.of(STRING, depth)})))")

    def condition(self, depth: int) -> str:
        rng = self.rng
        if rng.random() < 0.2:
            return (f"({rng.choice(['', '!'])}{self.of(BOOL, depth)} "
                    f"{rng.choice(['&&', '||'])} {self.of(BOOL, depth)})")
        t = rng.choice([t for t in self.types if t.comparable])
        x, y = self.of(t, depth), self.of(t, depth)
        if t.kind in ("int", "float", "string"):
            return f"({x} {rng.choice(['<', '<=', '>', '>=', '=='])} {y})"
        return rng.choice([f"({x} != {y})", f"(any({x}) == any({y}))"])

    def taken_from(self, t: Type, depth: int) -> str | None:
        """Reads a T out of something that holds one."""
        holders = [h for h in self.types if h.parts[-1:] == (t,)
                   and h.kind not in ("struct", "func")]
        if not holders:
            return None
        holder = self.rng.choice(holders)
        whole, index = self.of(holder, depth), self.of(BYTE, 0)
        if holder.kind == "map":
            return f"{whole}[{self.of(holder.parts[0], 0)}]"
        return {"array": f"{whole}[{index} % {holder.length}]",
                "slice": f"at({whole}, {index})",
                "pointer": f"deref({whole})"}[holder.kind]

    def of(self, t: Type, depth: int = 2) -> str:
        rng, depth = self.rng, depth - 1
        if depth < 0 or rng.random() < 0.15:
            held = self.place(t)
            if held and rng.random() < 0.9:
                return held[0]
            if depth < -2 and t not in SCALARS:
                return f"(*new({t.name}))"
            return self.literal(t, depth)
        form = rng.random()
        if form < 0.12:
            x = self.of(t, depth)
            return self.one_of(
                lambda: f"pick({self.of(BOOL, 0)}, {x}, {self.of(t, depth)})",
                f"as[{t.name}]({x})", f"sent({x})",
                f"apply(func(int) {t.name} {{ return {x} }}, 0)")
        if form < 0.35 and (taken := self.taken_from(t, depth)):
            return taken
        if t.kind in ("int", "float"):
            return self.number(t, depth)
        if t == BOOL:
            return self.condition(depth)
        if t == STRING:
            x = self.of(t, depth)
            return self.one_of(lambda: f"short({x} + {self.of(t, depth)})",
                               f"string([]byte({x}))", f"string([]rune({x}))",
                               lambda: f"string(rune({self.of(INT, depth)}))")
        return self.literal(t, depth)
