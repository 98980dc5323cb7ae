"""The types of a generated program, each with a function that hashes it."""
from dataclasses import dataclass
from random import Random

INTEGERS = {f"{sign}int{bits}": (bits, not sign)
            for sign in ("", "u") for bits in (8, 16, 32, 64)}
INTEGERS.update(int=(64, True), uint=(64, False), uintptr=(64, False))


@dataclass(frozen=True)
class Type:
    kind: str
    name: str
    # An element, a key and an element, or the fields f0, f1, ...
    parts: tuple["Type", ...] = ()
    length: int = 0

    @property
    def elem(self) -> "Type":
        return self.parts[-1]

    def is_made_of(self, *kinds: str) -> bool:
        if self.kind in ("struct", "array"):
            return all(part.is_made_of(*kinds) for part in self.parts)
        return self.kind in kinds

    @property
    def comparable(self) -> bool:
        """Pointers are left out: which are equal depends on their size."""
        return self.is_made_of("int", "float", "bool", "string")

    @property
    def is_key(self) -> bool:
        return self.is_made_of("int", "bool", "string")


INT_TYPES = [Type("int", name) for name in INTEGERS]
FLOAT_TYPES = [Type("float", "float32"), Type("float", "float64")]
BOOL, STRING = Type("bool", "bool"), Type("string", "string")
INT, BYTE = Type("int", "int"), Type("int", "uint8")
SCALARS = [*INT_TYPES, *FLOAT_TYPES, BOOL, STRING]


def make_types(rng: Random, names: list[str]) -> list[Type]:
    """A small program has few types, so that its values often meet."""
    scalars = [INT, BYTE, BOOL, STRING, *rng.sample(INT_TYPES, 2),
               rng.choice(FLOAT_TYPES)]
    types = list(scalars)
    for name in names:
        kind = rng.choice(["struct", "struct", "struct", "array", "array",
                           "slice", "map", "pointer", "func"])
        parts = [rng.choice(rng.choice([scalars, types[-3:]]))
                 for _ in range(rng.randint(0, 5) if kind == "struct" else 1)]
        if kind == "map":
            parts.insert(0, rng.choice([t for t in types if t.is_key]))
        types.append(Type(kind, name, tuple(parts), rng.randint(1, 5)))
    return types


def hash_of(t: Type, value: str) -> str:
    """A statement that mixes the value into the program's sum."""
    if t.kind == "int":
        return f"mix(uint64({value}))"
    if t.kind == "float":
        return f"mixFloat(float64({value}))"
    if t.kind == "bool":
        return f"mix(bit({value}))"
    return f"mixString({value})" if t == STRING else f"mix{t.name}({value})"


def declaration(t: Type) -> str:
    if t.kind == "struct":
        literal = "struct { %s }" % "; ".join(
            f"f{i} {part.name}" for i, part in enumerate(t.parts))
        body = "; ".join(hash_of(part, f"x.f{i}")
                         for i, part in enumerate(t.parts))
    elif t.kind == "map":
        literal = f"map[{t.parts[0].name}]{t.elem.name}"
        body = ("before, all := sum, uint64(0); for k, e := range x { sum = 1;"
                f" {hash_of(t.parts[0], 'k')}; {hash_of(t.elem, 'e')};"
                " all += sum }; sum = before; mix(all)")
    elif t.kind in ("pointer", "func"):
        prefix, use = (("*", "*x") if t.kind == "pointer"
                       else ("func() ", "x()"))
        literal = prefix + t.elem.name
        body = f"if x != nil {{ {hash_of(t.elem, use)} }}"
    else:
        literal = f"[{t.length if t.kind == 'array' else ''}]{t.elem.name}"
        body = f"for _, e := range x {{ {hash_of(t.elem, 'e')} }}"
    text = (f"type {t.name} {'= ' if t.kind == 'pointer' else ''}{literal}\n"
            f"func mix{t.name}(x {t.name}) {{ {body} }}\n")
    if t.kind != "pointer":
        text += f"func (x {t.name}) mixSelf() {{ mix{t.name}(x) }}\n"
    return text
