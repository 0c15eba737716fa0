"""Right recursions with an accumulator, a helper, a memo, a second base case or backtracking; and their inputs."""

HARDER_STYLES = {
    "an accumulator": (
        "def f(n, so_far=0):\n    if n == 0:\n        return so_far\n    return f(n - 1, so_far + n)",
        range(8),
    ),
    "a list as an accumulator": (
        "def f(row):\n    found = []\n    collect(row, found)\n    return found\n"
        "def collect(row, found):\n    if len(row) > 0:\n"
        "        found.append(2 * row[0])\n        collect(row[1:], found)",
        [[], [3], [3, 5], [4, 1, 7]],
    ),
    "a helper that is not recursive": (
        """def merge(left, right):
    merged = []
    while len(left) > 0 and len(right) > 0:
        if left[0] <= right[0]:
            merged.append(left.pop(0))
        else:
            merged.append(right.pop(0))
    return merged + left + right
def f(row):
    if len(row) <= 1:
        return row[:]
    middle = len(row) // 2
    return merge(f(row[:middle]), f(row[middle:]))""",
        [[], [1], [2], [2, 1], [1, 2], [3, 1, 2], [2, 4, 1, 3]],
    ),
    "a memo": (
        "memo = {0: 0, 1: 1}\ndef f(n):\n    if n not in memo:\n"
        "        memo[n] = f(n - 1) + f(n - 2)\n    return memo[n]",
        range(8),
    ),
    "a shared counter": (
        "def f(n):\n    count = 0\n    def walk(k):\n        nonlocal count\n        if k > 0:\n"
        "            count += 1\n            walk(k - 1)\n            walk(k - 1)\n    walk(n)\n    return count",
        range(5),
    ),
    "two functions": (
        "def f(n):\n    if n == 0:\n        return True\n    return odd(n - 1)\n"
        "def odd(n):\n    if n == 0:\n        return False\n    return f(n - 1)",
        range(8),
    ),
    "a second base case": (
        "def f(left, right):\n    if left == '':\n        return len(right)\n"
        "    if right == '':\n        return len(left)\n"
        "    if left[0] == right[0]:\n        return f(left[1:], right[1:])\n"
        "    return 1 + min(f(left[1:], right), f(left, right[1:]))",
        [(one, other) for one in ("", "a", "b", "ab") for other in ("", "a", "b", "ba")],
    ),
    "backtracking": (
        """def f(count):
    found = []
    def extend(chosen):
        if len(chosen) == count:
            found.append(chosen[:])
            return
        for side in 'HT':
            chosen.append(side)
            extend(chosen)
            chosen.pop()
    extend([])
    return found""",
        range(4),
    ),
    "a list that is used up": (
        "def f(row):\n    if len(row) == 0:\n        return 0\n    return row.pop() + len(row) * f(row) + len(row)",
        [[], [3], [3, 5], [4, 1, 7]],
    ),
    "floats": ("def f(n):\n    return 1000 if n == 0 else f(n - 1) * 1.05 / 3", range(5)),
}
