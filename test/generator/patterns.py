"""The shapes of code that the midend rewrites (docs/optimiser.md), each drawn
so that what the rewrite assumes is sometimes false."""
from generator.gotypes import BOOL, INT, INT_TYPES, hash_of
from generator.statements import Statements


class Patterns(Statements):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.declarations: list[str] = []

    def add_function(self, text: str) -> None:
        self.declarations.append(self.one_of("", "//go:noinline\n") + text)

    def counted_loop(self) -> str:
        """Slices that may overlap, and may be an element too short."""
        rng, name = self.rng, self.fresh("kernel")
        e = self.some_type("int", "float").name
        low, step = rng.randrange(4), rng.choice([1, 1, 1, 2, 3])
        high = low + rng.choice([0, 1, 5, 17, 40, 70])
        needed = {"a": 0, "b": 0}

        def element() -> str:
            index, reach = rng.choice([
                ("i", high), ("i", high), ("i+1", high + 1), ("i-1", high - 1),
                ("2*i", 2 * high - 1), ("*n-1-i", high - low),
                ("lo", low + 1)])
            base = rng.choice("ab")
            needed[base] = max(needed[base], reach)
            row = "ab".index(base)
            return self.one_of(base, base, f"m[{row}]") + f"[{index}]"

        def operand() -> str:
            return self.one_of(element, element, element, "*p", "s", f"{e}(i)")

        def assignment() -> str:
            target = self.one_of(element, element, element, "s", "*p")
            return (f"{target} {rng.choice(['=', '=', '+=', '-='])} "
                    f"{e}({operand()} {rng.choice('+-*')} {operand()})")

        def oddity() -> str:
            what = self.one_of(assignment, "break", "continue", "m[0] = m[1]",
                               "*n--", "a = a[1:]", "m[1] = m[1][:i]")
            when = self.one_of(lambda: f"{operand()} > {rng.randrange(99)}",
                               f"i == {rng.randint(low, high)}")
            return f"if {when} {{ {what} }}"

        counter = rng.choice([INT, INT, INT, *INT_TYPES]).name
        head = self.one_of(
            f"i := lo; i < *n; i += {step} {{",
            f"i := lo; i <= *n-1; i += {step} {{",
            f"i := *n-1; i >= lo; i -= {step} {{", "i := range a {",
            f"j := {counter}(lo); j < {counter}(*n); j++ {{ i := int(j);")
        body = [self.one_of(assignment, assignment, assignment, oddity)
                for _ in range(rng.randint(1, 3))]
        self.add_function(
            f"func {name}(a, b []{e}, m [][]{e}, p *{e}, lo int, n *int) "
            f"(s {e}) {{\nfor {head} _ = i\n" + "\n".join(body)
            + "\n}\nreturn\n}")

        def window(length: int) -> str:
            start = rng.choice([0, 0, 1, 2, 9, 150])
            end = start + max(0, length + rng.choice([0, 0, 0, 0, 3, -1]))
            return f"all[{start}:{end}]"

        bound = self.one_of("new(n)", "&all[3]" if e == "int" else "&n")
        return (f"all, n := numbers[{e}](300), {self.one_of('id', 'hide')}"
                f"({high})\nall[3] = {e}(n)\n"
                f"a, b := {window(needed['a'])}, {window(needed['b'])}\n"
                f"m, p := [][]{e}{{a, b}}, &all[{rng.choice([5, 12, 299])}]\n"
                f"try(func() {{ mixFloat(float64({name}(a, b, m, p, {low}, "
                f"{bound}))) }})\nmixNumbers(all)")

    def nested_sum(self) -> str:
        """A sum for each row or column, stored where the next may read it."""
        rng, name = self.rng, self.fresh("product")
        e, size = self.some_type("int", "float").name, rng.randint(24, 30)
        term = " * ".join(rng.sample([
            "a[k]", "a[j]", "c[k]", "m[j][k]", "m[k][j]", "m[k][k]",
            f"{e}(k-j)", "m[0][:n*3][k+j]"], 2))
        into = self.one_of("s", "s", "c[j]")
        last = self.one_of("c[j] = s", "c[n-1-j] += s", "m[j][j] = s",
                           "t += s", "t = max(t, s); c[0] = t")
        self.add_function(
            f"func {name}(a, c []{e}, m [][]{e}, n int) (t {e}) {{\n"
            f"for j := range n {{\ns := {self.one_of(f'{e}(0)', 'c[j]', 't')}"
            f"\nfor k := range {self.one_of('n', 'n', 'n', 'j', 'm[j]')} {{\n"
            f"{into} += {e}({term}); _, _ = j, k\n}}\n{last}; _ = s\n}}\n"
            "return\n}")

        def window() -> str:
            start = rng.choice([0, 3, 40, 80, 80, 500])
            return f"all[{start}:][:{size - rng.choice([0, 0, 0, 0, 1, 9])}]"

        return (f"all, n := numbers[{e}](1200), hide({size})\n"
                f"m := make([][]{e}, n)\n"
                "for i := range m { m[i] = all[120+i*n:][:n] }\n"
                f"m[{rng.randrange(size)}] = {window()}\n"
                f"try(func() {{ mixFloat(float64({name}({window()}, "
                f"{window()}, m, n))) }})\nmixNumbers(all)")

    def func_argument(self) -> str:
        """A callee that is given closures, and may swap, keep or pass them."""
        name, t = self.fresh("visit"), self.some_type()
        func = f"func({t.name}) {t.name}"
        twist = self.one_of("", "if n == 1 { f, g = g, f }",
                            f"keep(func() {{ {hash_of(t, 'g(x)')} }})",
                            "defer g(x)")
        again = self.one_of("f, g", "g, f", "f, f",
                            f"{func.replace('(', '(y ')} "
                            "{ return f(g(y)) }, g")
        self.add_function(
            f"func {name}(n int, x {t.name}, f, g {func}) {t.name} {{\n"
            f"if n == 0 {{ return g(x) }}\n{twist}\nfor range n {{ x = f(x) }}"
            f"\nreturn {name}(n-1, x, {again})\n}}")

        def literal() -> str:
            parameter = self.declare(t)
            text = (f"func({parameter} {t.name}) {t.name} {{\n"
                    f"{self.mutation()}\nreturn {self.of(t)}\n}}")
            self.variables.pop()
            return text

        turns = self.rng.randint(1, 3)
        second = self.one_of(literal, "f", f"id[{t.name}]")
        return (f"f, x := {literal()}, {self.of(t, 1)}\n"
                f"if {self.of(BOOL, 1)} {{ f = {self.one_of('f', 'id')} }}\n"
                + hash_of(t, f"{name}({turns}, x, f, {second})"))

    def interface_calls(self) -> str:
        """More or fewer implementations than a call is tested for."""
        face, method, t = self.fresh("I"), self.fresh("m"), self.some_type()
        self.declarations.append(
            f"type {face} interface {{ {method}({t.name}) {t.name} }}")
        values = []
        for _ in range(self.rng.randint(1, 4)):
            name, star = self.fresh("S"), self.one_of("", "*")
            body = self.one_of("r.x, x = x, r.x", f"mix({self.names})",
                               f"keep(func() {{ {hash_of(t, 'r.x')} }})")
            self.declarations.append(
                f"type {name} struct {{ x {t.name} }}\nfunc (r {star}{name}) "
                f"{method}(x {t.name}) {t.name} {{ {body}; return x }}")
            value = f"{name}{{{self.of(t, 1)}}}"
            values.append(self.one_of(
                f"&{value}", f"&{value}" if star else value,
                f"struct {{ *{name} }}{{&{value}}}"))
        values.append(self.one_of("", "", "", "nil", f"(*{name})(nil)"))
        use = self.one_of(
            f"x = each.{method}(x)", f"x = apply(each.{method}, x)",
            f"x = {face}.{method}(each, x)", f"defer each.{method}(x)",
            f"if s, ok := each.(*{name}); ok {{ s.x = x }}; each.{method}(x)")
        return (f"x, all := {self.of(t, 1)}, []{face}{{{', '.join(values)}}}\n"
                f"for range 2 {{ for _, each := range all {{\n{use}\n"
                f"{hash_of(t, 'x')}\n}} }}")

    def map_updates(self) -> str:
        """Reads and writes of one key, with the map changing in between."""
        rng, e = self.rng, self.some_type("int", "float", "string")
        k = rng.choice(INT_TYPES).name
        key_type, key = rng.choice([
            (k, f"{k}(%s)"), (k, f"{k}(%s)"), ("any", f"any({k}(%s))"),
            ("string", "string([]byte{byte(%s), 'x'})"),
            (f"[2]{k}", f"[2]{k}{{1, {k}(%s)}}")])
        spread = rng.choice([3, 9, 60])
        other = key % f"(i+{rng.randrange(3)})%{spread}"
        counter = self.declare(INT)
        lines = [self.one_of(
            "m[k] += m[k][:0]" if e.kind == "string" else "m[k]++",
            lambda: f"m[k] += {self.of(e, 1)}", f"m[k] = m[{other}]",
            f"m[{other}], m[k] = m[k], m[{other}]", f"delete(alias, {other})",
            lambda: f"if _, ok := m[k]; !ok {{ m[k] = {self.of(e, 1)} }}",
            lambda: f"{{ old := m[k]; alias[{other}] = {self.of(e, 1)}; "
                    "m[k] = max(old, m[k]) }",
            "if i%37 == 36 { clear(alias) }", hash_of(e, "m[k]"))
            for _ in range(rng.randint(2, 4))]
        self.variables.pop()
        hint = self.one_of("", ", 20")
        return (f"m := make(map[{key_type}]{e.name}{hint})\n"
                f"alias := {self.one_of('m', 'hide(m)')}\n"
                f"for i := range {rng.choice([5, 90])} {{\n"
                f"{counter}, k := i, {key % f'i*7%{spread}'}; "
                f"_, _ = {counter}, k\n" + "\n".join(lines)
                + f"\n}}\nfor i := range {spread} {{ "
                f"{hash_of(e, f'm[{key}]' % 'i')} }}\nmix(uint64(len(alias)))")

    def appends(self) -> str:
        """Slices share an array until one outgrows the capacity it was given.
        The capacity after that differs between compilers."""
        rng, t = self.rng, self.some_type()

        def change() -> str:
            x, y, z = rng.choices("abc", k=3)
            return self.one_of(
                lambda: f"{x} = exact(append({y}, {self.of(t, 1)}), cap({y}))",
                f"{x} = exact(append({y}, {z}...), cap({y}))",
                f"{x} = exact(append({y}[:len({y})/2], {z}...), cap({y}))",
                lambda: f"if len({x}) > 0 {{ {x}[0] = {self.of(t, 1)} }}",
                f"{x} = {y}[min(1, cap({y})):cap({y})]", f"copy({x}, {y})",
                f"{x} = make([]{t.name}, i, i+1)", f"clear({x})")

        size = f"{self.one_of('id', 'hide')}({rng.randint(2, 6)})"
        return (f"a := make([]{t.name}, {rng.randrange(3)}, {size})\n"
                "b, c := a, a[:0]\nfor i := range 3 {\n_ = i\n"
                + "\n".join(change() for _ in range(rng.randint(2, 4)))
                + f"\n}}\nfor _, s := range [...][]{t.name}{{a, b, c}} {{ "
                f"for _, e := range s {{ {hash_of(t, 'e')} }} }}")

    def escaping_address(self) -> str:
        """An address that outlives its turn of a loop, or its function."""
        t, name = self.some_type(), self.fresh("leak")
        p = f"*{t.name}"
        route = self.one_of(
            "return p", "return sent(p)", f"return as[{p}](p)",
            f"var q {p}; store(&q, p); return q", "q := *p; return &q",
            f"return map[int]{p}{{1: p}}[1]",
            f"return append([]{p}{{}}, p)[0]",
            f"return new(box[{p}]).push(p).push(nil).next.value",
            f"return func() {p} {{ return p }}()",
            "defer func() { r = recover().(" + p + ") }(); panic(p)",
            "defer func() { r = p }(); return nil",
            "for range upTo(2) { return p }; return nil",
            f"s := make([]{p}, 1); copy(s, []{p}{{p}}); return s[0]",
            f"return &(&box[{t.name}]{{value: *p}}).value")
        self.add_function(f"func {name}(p {p}) (r {p}) {{ {route} }}")
        read = f"if last != nil {{ {hash_of(t, '*last')} }}"

        def turn() -> str:
            value = self.of(t)
            local = self.declare(t)
            taken = self.one_of(f"{name}(&{local})", f"{name}(new({local}))")
            return f"{local} := {value}\n{read}\nlast = {taken}"

        return (f"var last {p}\n{self.loop(turn)}\nscribble(2)\n"
                + self.one_of(read, f"keep(func() {{ {read} }})"))

    def iterator(self) -> str:
        """A range function with work of its own around each turn."""
        name, t = self.fresh("seq"), self.some_type()
        value = self.of(t, 1)
        around = self.one_of("", "defer mix(5)", "defer func() { i++ }()",
                             "keep(func() { mix(uint64(i)) })")
        stop = self.one_of("return", "return", "break", "continue")
        self.add_function(
            f"func {name}(x {t.name}) func(func(int, {t.name}) bool) {{\n"
            f"return func(yield func(int, {t.name}) bool) {{\n"
            f"for i := range 3 {{\n{around}\nif !yield(i, x) {{ {stop} }}\n"
            "}\nmix(6)\n}\n}")
        with self.leaving_by(*self.exits, "break", "continue"):
            body = self.block(
                lambda: f"{self.declare(INT)}, {self.declare(t)} := i, x",
                self.jump, lambda: self.one_of(
                    "", lambda: f"defer {self.closure()}()"))
        return f"for i, x := range {name}({value}) {body}"

    def pattern(self) -> str:
        return "{\n" + self.one_of(
            self.counted_loop, self.counted_loop, self.nested_sum,
            self.func_argument, self.interface_calls, self.map_updates,
            self.appends, self.escaping_address, self.iterator,
            self.recovery) + "\n}"
