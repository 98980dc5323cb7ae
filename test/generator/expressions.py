"""Expressions that have no effects and cannot panic, so that the order in
which a compiler evaluates them does not show."""
from random import Random

from generator.gotypes import (BOOL, BYTE, FLOAT_TYPES, INT, INT_TYPES,
                               INTEGERS, STRING, Type)

Variable = tuple[str, Type]


class Expressions:
    def __init__(self, rng: Random, types: list[Type]) -> None:
        self.rng = rng
        self.types = types
        self.variables: list[Variable] = []

    def place(self, wanted: Type | None = None) -> Variable | None:
        """A variable, or a field or an element of one."""
        found: list[Variable] = []
        pending = list(self.variables)
        while pending and len(found) < 30:
            name, t = pending.pop(self.rng.randrange(len(pending)))
            if wanted in (None, t):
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
        return f"{rng.choice(['id', 'id', 'hide'])}[{t.name}]({text})"

    def literal(self, t: Type, depth: int) -> str:
        count = self.rng.randint(0, t.length)
        if not t.name.startswith("T"):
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
                        if self.rng.random() < 0.7]
        elif t.kind == "map":  # Equal keys would be set in either order.
            elements = [f"{self.of(t.parts[0], 0)}: {self.of(t.elem, depth)}"]
        else:
            elements = [self.of(t.elem, depth) for _ in range(count)]
        return f"({t.name}{{{', '.join(elements)}}})"

    def number(self, t: Type, depth: int) -> str:
        rng = self.rng
        x, y = self.of(t, depth), self.of(t, depth)
        other = self.of(rng.choice(INT_TYPES + FLOAT_TYPES), depth)
        forms = [f"({x} {rng.choice('+-*')} {y})"] * 3 + [
            f"(- {x})", f"{t.name}({other})", f"min({x}, {y})",
            f"max({x}, {y})"]
        if t.kind == "float":
            # The conversions forbid fusing a product with a sum.
            return f"{t.name}({rng.choice([*forms, f'({x} / {y})'])})"
        count = f"({self.of(BYTE, depth)} % 70)"
        return rng.choice([
            *forms, f"({x} {rng.choice(['&', '|', '^', '&^'])} {y})",
            f"(^{x})", f"({x} {rng.choice(['<<', '>>'])} {count})",
            f"({x} {rng.choice('/%')} ({y} | 1))",
            f"({x} {rng.choice(['/', '%', '<<', '>>'])} {rng.randint(1, 70)})",
            f"{t.name}(len({self.of(STRING, depth)}))"])

    def condition(self, depth: int) -> str:
        rng = self.rng
        if rng.random() < 0.3:
            return (f"({rng.choice(['', '!'])}{self.of(BOOL, depth)} "
                    f"{rng.choice(['&&', '||'])} {self.of(BOOL, depth)})")
        t = rng.choice([t for t in self.types if t.comparable])
        x, y = self.of(t, depth), self.of(t, depth)
        if t.kind in ("int", "float", "string"):
            return f"({x} {rng.choice(['<', '<=', '>', '>=', '=='])} {y})"
        return rng.choice([f"({x} != {y})", f"(any({x}) == any({y}))"])

    def taken_from(self, t: Type, depth: int) -> str | None:
        """Reads a T out of something that holds one."""
        holders = [h for h in self.types
                   if h.kind != "struct" and h.parts and h.elem == t]
        if not holders:
            return None
        holder = self.rng.choice(holders)
        whole, index = self.of(holder, depth), self.of(BYTE, 0)
        return {"array": f"{whole}[{index} % {holder.length}]",
                "slice": f"at({whole}, {index})",
                "map": f"{whole}[{self.of(holder.parts[0], 0)}]",
                "pointer": f"deref({whole})"}.get(holder.kind)

    def of(self, t: Type, depth: int = 3) -> str:
        rng, depth = self.rng, depth - 1
        if depth < 0 or rng.random() < 0.2:
            held = self.place(t)
            if held and rng.random() < 0.85:
                return held[0]
            if depth < -2 and t.name.startswith("T"):
                return f"(*new({t.name}))"
            return self.literal(t, depth)
        form = rng.random()
        if form < 0.05:
            return (f"pick({self.of(BOOL, depth)}, {self.of(t, depth)}, "
                    f"{self.of(t, depth)})")
        if form < 0.1:
            source = rng.choice([t, t, INT])
            return f"as[{t.name}]({self.of(source, depth)})"
        if form < 0.15:
            return (f"apply(func(_ int) {t.name} {{ return "
                    f"{self.of(t, depth)} }}, 0)")
        if form < 0.35 and (taken := self.taken_from(t, depth)):
            return taken
        if t.kind in ("int", "float"):
            return self.number(t, depth)
        if t == BOOL:
            return self.condition(depth)
        if t == STRING:
            x = self.of(t, depth)
            return rng.choice([f"short({x} + {self.of(t, depth)})",
                               f"string([]byte({x}))", f"string([]rune({x}))",
                               f"string(rune({self.of(INT, depth)}))"])
        return self.literal(t, depth)
