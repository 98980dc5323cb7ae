"""Whole programs. Each prints hashes of its variables, always terminates, and
relies on nothing that the specification leaves open."""
from pathlib import Path

from generator.gotypes import SCALARS, declaration, hash_of
from generator.patterns import Patterns
from generator.statements import Signature

PRELUDE = (Path(__file__).parent / "prelude.go.txt").read_text()


class Program(Patterns):
    def function(self) -> None:
        rng, outer, name = self.rng, len(self.variables), self.fresh("f")
        params = rng.choices(self.types, k=rng.choice([1, 2, 3, 7]))
        results = rng.choices(self.types, k=rng.choice([1, 1, 2, 4]))
        head = [", ".join(f"{self.declare(t)} {t.name}" for t in types)
                for types in (params, results)]
        self.functions.append((name, params, results))
        with self.leaving_by("return"):
            body = self.block(self.pattern, size=3)
        returned = ", ".join(self.of(t) for t in results)
        del self.variables[outer:]
        self.add_function(f"func {name}({head[0]}) ({head[1]}) {{\n"
                          f"if fuel--; fuel < 0 {{ return }}\n{body}\n"
                          f"return {returned}\n}}")

    def text(self) -> str:
        """Its declarations, of which `program<seed>` runs it."""
        self.declarations += [declaration(t) for t in self.types
                              if t not in SCALARS]
        for t in self.rng.sample(self.types, 3):
            value = self.of(t, 1)
            self.declarations.append(
                f"var {self.declare(t)} {t.name} = {value}")
        for _ in range(3):
            self.function()
        steps = [self.step(callee) for callee in self.functions]
        return "\n".join([*self.declarations, f"func program{self.seed}() {{",
                          f"run({self.seed}, {', '.join(steps)})", "}\n"])

    def step(self, callee: Signature) -> str:
        outer = len(self.variables)
        lines = [self.call(callee)]
        lines += [hash_of(t, name) for name, t in self.variables]
        del self.variables[outer:]
        return "func() {\n" + "\n".join(lines) + "\n}"


def source_of(seeds: range) -> str:
    """One file that runs each seed's program, which prints one line."""
    return "\n".join([PRELUDE, *(Program(seed).text() for seed in seeds),
                      "func main() {",
                      *(f"program{seed}()" for seed in seeds), "}\n"])
