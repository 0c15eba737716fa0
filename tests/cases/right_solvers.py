"""Right solvers, in the shapes that people write. Each defines `hanoi`."""


def printing(line, parameters="n, source, spare, target", s="source", x="spare", t="target", base=None):
    """A solver with these parameters that says each move with this statement."""

    def call(**swap):
        return ", ".join(swap.get(name, name) for name in (p.split("=")[0] for p in parameters.split(", ")))

    down, up = call(**{"n": "n - 1", x: t, t: x}), call(**{"n": "n - 1", s: x, x: s})
    if base is None:
        return f"def hanoi({parameters}):\n if n == 0: return\n hanoi({down})\n {line}\n hanoi({up})"
    return f"def hanoi({parameters}):\n if n == 1:\n  {base}\n  return\n hanoi({down})\n {line}\n hanoi({up})"


RIGHT = {
    "target before spare": printing(
        "print(from_rod, '->', to_rod)", "n, from_rod, to_rod, aux", "from_rod", "aux", "to_rod"
    ),
    "a b c": printing("print(a, '-->', c)", "n, a, b, c", *"abc"),
    "x y z, target in the middle": printing("print(x + y)", "n, x, y, z", *"xzy"),
    "source in the middle": printing("print(q, r)", "n, p, q, r", *"qpr"),
    "n last": printing("print(a, 'to', b)", "a, b, c, n", *"acb"),
    "left middle right": printing("print(left, middle)", "n, left, middle, right", "left", "right", "middle"),
    "defaults": printing("print(a, c)", "n, a='left', b='mid', c='right'", *"abc"),
    "default numbers": printing("print(n, a, b)", "n, a=1, b=3, c=2", *"acb"),
    "default spare": printing("print(source, target)", "n, source, target, spare='B'"),
    "percent d": printing("print('disk %d from rod %d to rod %d' % (n, source, target))"),
    "digits alone": printing("print('%d %d %d' % (n, source, target))"),
    "digits, disk last": printing("print('%d %d %d' % (source, target, n))"),
    "index into names": printing("print('XYZ'[source], '=>', 'XYZ'[target])"),
    "plus one": printing("print(source + 1, target + 1)"),
    "lower case": printing("print(f'a disk from {source.lower()} to {target.lower()}')"),
    "spanish": printing("print(f'Mover disco de {source} a {target}')"),
    "chinese": printing("print(f'将{n}号从{source}移到{target}')"),
    "no spaces": printing("print(f'Carry{n}from{source}to{target}')"),
    "names the spare": printing("print(f'{source} to {target} using {spare}')"),
    "backwards": printing("print(f'{target} <- {source}')"),
    "disks from 0": printing("print('disk', n - 1, source, target)"),
    "one disk at a time": printing("print('Move 1 disk from', source, 'to', target)"),
    "indented": printing("print('| ' * n + source + ' > ' + target)"),
    "one line": printing("print(source, '->', target, end=', ')"),
    "two prints": printing("print('from', source, end=' '); print('to', target)"),
    "two wordings": printing("print(f'Disk {n}: {source}->{target}')", base="print('Top disk', source, 'to', target)"),
    "slow": "import time\n" + printing("print(source, target); time.sleep(1)"),
    "counter": "count = 0\n" + printing("global count; count += 1; print(f'Step {count}: {n} {source} {target}')"),
    "global list": "moves = [('old', 'stuff')]\n" + printing("moves.append((source, target))"),
    "passed list": printing("moves.append([n, source, target])", "n, source, spare, target, moves"),
    "list of dicts": printing("r.append({'to': target, 'from': source})", "n, source, spare, target, r"),
    "default list": printing("log.append(f'{source}{target}')", "n, source, spare, target, log=[]") + "\n return log",
    "callback": printing("say(source, target)", "n, source, spare, target, say"),
    "lists": printing("target.append(source.pop())"),
    "lists, printed": printing("b.append(a.pop()); print(a, b, c)", "n, a, b, c", *"acb"),
    "lists, append first": printing("target.append(source[-1])\n del source[-1]"),
    "lists, top first": printing("target.insert(0, source.pop(0))"),
    "named lists": printing("target[0].append(source[0].pop()); print(source[1], target[1])"),
    "board passed": printing("pegs[target].append(pegs[source].pop())", "n, source, spare, target, pegs"),
    "global board": "P = {'A': [3, 2, 1], 'B': [], 'C': []}\n" + printing("P[target].append(P[source].pop())"),
    "6 - i - j": """
        def hanoi(n, i, j):
            if n == 1:
                print(i, j)
            else:
                hanoi(n - 1, i, 6 - i - j)
                hanoi(1, i, j)
                hanoi(n - 1, 6 - i - j, j)""",
    "3 - i - j": """
        def hanoi(disks, start, end):
            if disks:
                hanoi(disks - 1, start, 3 - start - end)
                print(disks, start, end)
                hanoi(disks - 1, 3 - start - end, end)""",
    "spare by sets": """
        def hanoi(n, src, dst):
            if n:
                (other,) = set("ABC") - {src, dst}
                hanoi(n - 1, src, other); print(src, dst); hanoi(n - 1, other, dst)""",
    "returned list": """
        def hanoi(n, a, b, c):
            return [] if n == 0 else hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c)""",
    "returned with a count": """
        def hanoi(n, source, target, aux):
            if n == 1:
                return 1, [f"{source} to {target}"]
            (i, first), (j, last) = hanoi(n - 1, source, aux, target), hanoi(n - 1, aux, target, source)
            return i + j + 1, first + [f"{source} to {target}"] + last""",
    "returned text": """
        def hanoi(n, a, b, c):
            return "" if n == 0 else hanoi(n - 1, a, c, b) + f"{a} -> {c}\\n" + hanoi(n - 1, b, a, c)""",
    "returned pairs as tuples": """
        def hanoi(n, a, b, c):
            return () if n == 0 else (*hanoi(n - 1, a, c, b), (a, c), *hanoi(n - 1, b, a, c))""",
    "yield": """
        def hanoi(height, left="left", right="right", middle="middle"):
            if height:
                yield from hanoi(height - 1, left, middle, right)
                yield height, left, right
                yield from hanoi(height - 1, middle, right, left)""",
    "debugging lines and a count": """
        def hanoi(n, source, auxiliary, target, depth=0):
            print("  " * depth, f"hanoi({n}, {source}, {auxiliary}, {target})")
            if n == 0:
                return 0
            print(f"need {n} from {source} to {target}")
            count = hanoi(n - 1, source, target, auxiliary, depth + 1)
            print(f"{source} -> {target}")
            count += 1 + hanoi(n - 1, auxiliary, source, target, depth + 1)
            print("done", n)
            return count""",
    "n alone": """
        def hanoi(n):
            def go(k, a, b, c):
                if k:
                    go(k - 1, a, c, b); print(a, c); go(k - 1, b, a, c)
            print(2**n - 1)
            go(n, 1, 2, 3)""",
    "n alone, printing a list": """
        def hanoi(n):
            def go(k, a, b, c):
                return go(k - 1, a, c, b) + [(a, c)] + go(k - 1, b, a, c) if k else []
            print(go(n, "A", "B", "C"))""",
    "n alone, with its own lists": """
        def hanoi(n):
            rods = [list(range(n, 0, -1)), [], []]
            def go(k, a, b, c):
                if k:
                    go(k - 1, a, c, b); c.append(a.pop()); go(k - 1, b, a, c)
            go(n, *rods)""",
    "counting in binary": """
        def hanoi(n):
            for m in range(1, 2**n):
                print((m & m - 1) % 3, "to", ((m | m - 1) + 1) % 3)""",
    "a method": """
        class Game:
            def __init__(self): self.moves = []
            def run(self, n, src, via, dst):
                if n:
                    self.run(n - 1, src, dst, via); self.moves.append((src, dst)); self.run(n - 1, via, src, dst)
        hanoi = Game().run""",
    "cached": """
        import functools
        @functools.cache
        def hanoi(n, a, b, c):
            return [] if n == 0 else hanoi(n - 1, a, c, b) + [a + c] + hanoi(n - 1, b, a, c)""",
    "plain objects": "class Step:\n def __init__(self, a, b): self.start, self.end = a, b\n"
    + printing("out.append(Step(source, target))", "n, source, spare, target, out"),
    "own names, three letters": """
        def hanoi(n):
            def go(k, a, b, c):
                if k:
                    go(k - 1, a, c, b); print("Move the disk", k, "from", a, "to", c); go(k - 1, b, a, c)
            go(n, "S", "A", "D")""",
    "a search": """
        def hanoi(n):
            paths, queue = {"A" * n: None}, ["A" * n]
            for state in queue:
                for a, b in ("AB", "AC", "BA", "BC", "CA", "CB"):
                    i = state.find(a)
                    if i >= 0 and b not in state[:i] and (new := state[:i] + b + state[i + 1:]) not in paths:
                        paths[new] = state, (a, b)
                        queue.append(new)
            state, moves = "C" * n, []
            while paths[state]:
                state, move = paths[state]
                moves.insert(0, move)
            return moves""",
    "three lists and no n": """
        class Solution:
            def hanota(self, A, B, C):
                self.go(len(A), A, B, C)
            def go(self, n, A, B, C):
                if n:
                    self.go(n - 1, A, C, B); C.append(A.pop()); self.go(n - 1, B, A, C)
        hanoi = Solution().hanota""",
    "own lists, misnamed": """
        def hanoi(n):
            west, centre, east = list(range(n, 0, -1)), [], []
            def go(k, source, target, spare):
                if k:
                    go(k - 1, source, spare, target); spare.append(source.pop()); go(k - 1, target, source, spare)
            go(n, west, centre, east)""",
    "own lists, returning positions": """
        def hanoi(n):
            rods, seen = [list(range(n, 0, -1)), [], []], []
            def go(k, a, b, c):
                if k:
                    go(k - 1, a, c, b)
                    rods[c].append(rods[a].pop())
                    seen.append(" ".join(map(str, rods)))
                    go(k - 1, b, a, c)
            go(n, 0, 1, 2)
            return "\\n".join(seen)""",
    "prints its arguments": printing("print(x, '=>', z)", "n, x, y, z", *"xyz").replace(
        ":\n", ":\n print('in', n, x, y, z)\n", 1
    ),
    "announces each call, and returns its moves": """
        def hanoi(n, a, b, c):
            if n == 0:
                return []
            print(f"need {n} from {a} to {c}")
            return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c)""",
    "n last, in another language": """
        def hanoi(fra, over, til, antal):
            if antal > 0:
                hanoi(fra, til, over, antal - 1); print(fra, til); hanoi(over, fra, til, antal - 1)""",
    "moves in a summary": """
        def hanoi(n):
            def go(k, a, b, c):
                return go(k - 1, a, c, b) + [(a, c)] + go(k - 1, b, a, c) if k else []
            return {"disks": n, "moves": go(n, *"ABC")}""",
    "disk one in words": printing(
        "print('Disk', n, 'from', source, 'to', target)", base="print('Disk one from', source, 'to', target)"
    ),
    "the package's": "from hanoi_lesson import solve as hanoi",
    "the package's stack": "from hanoi_lesson import solve_with_stack as hanoi",
    "the package's counter": "from hanoi_lesson import solve_by_counting as hanoi",
}
