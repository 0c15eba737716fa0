"""Right answers to the lesson's exercises, in styles other than the solution's."""

import ast

_SOURCES = """
def total(n):
    if n == 0:
        return 0
    return total(n - 1) + n
---
def total(n, so_far=0):
    if n < 1:
        return so_far
    return total(n - 1, so_far + n)
---
def total(n):
    def up(k):
        if k == n:
            return k
        return k + up(k + 1)
    return up(1)
---
def power(number, n):
    if n == 0:
        return 1
    half = power(number, n // 2)
    if n % 2 == 0:
        return half * half
    return half * half * number
---
def multiply(number, n, so_far):
    if n <= 0:
        return so_far
    return multiply(number, n - 1, so_far * number)
def power(number, n):
    return multiply(number, n, 1)
---
def tower_of_3(a, b, c):
    tower_of_2(a, c, b)
    move(3, a, c)
    move(1, b, a)
    move(2, b, c)
    move(1, a, c)
---
def my_hanoi(n, source, auxiliary, target):
    if n > 0:
        my_hanoi(n - 1, source, target, auxiliary)
        move(n, source, target)
        my_hanoi(n - 1, auxiliary, source, target)
---
def from_memory(n, a, b, c):
    if n < 1:
        return
    from_memory(n - 1, a, c, b)
    print(f"Move disk {n} from {a} to {c}")
    from_memory(n - 1, b, a, c)
---
def other_order(n, source, target, auxiliary):
    if n == 0:
        return
    smaller = n - 1
    other_order(smaller, source, auxiliary, target)
    move(n, source, target)
    other_order(smaller, auxiliary, target, source)
---
def backwards(word):
    if len(word) <= 1:
        return word
    return word[-1] + backwards(word[:-1])
---
def backwards(word, i=0):
    if i == len(word):
        return ""
    return backwards(word, i + 1) + word[i]
---
def backwards(word):
    def go(rest, done):
        if not rest:
            return done
        return go(rest[1:], rest[0] + done)
    return go(word, "")
---
def how_many(letter, word):
    if len(word) == 0:
        return 0
    if word[-1] == letter:
        return 1 + how_many(letter, word[:-1])
    else:
        return how_many(letter, word[:-1])
---
def how_many(letter, word, i=0):
    if i >= len(word):
        return 0
    here = 1 if word[i] == letter else 0
    return here + how_many(letter, word, i + 1)
---
def worth(thing):
    if isinstance(thing, int):
        return thing
    if thing == []:
        return 0
    return worth(thing[0]) + worth(thing[1:])
---
def worth(thing):
    if type(thing) != list:
        return thing
    return sum(worth(inside) for inside in thing)
---
def lifted(n):
    if n == 0:
        return 0
    return 2 * lifted(n - 1) + n
---
def times_moved(disk, n):
    if n < disk:
        return 0
    if n == disk:
        return 1
    return times_moved(disk, n - 1) + times_moved(disk, n - 1)
---
def times_moved(disk, n):
    if disk >= n:
        return 1
    return times_moved(disk + 1, n) * 2
---
def tallest(moves):
    if moves < 1:
        return 0
    smaller = (moves - 1) // 2
    return tallest(smaller) + 1
---
def tallest(moves, n=0):
    if 2 ** (n + 1) - 1 > moves:
        return n
    return tallest(moves, n + 1)
---
def bug3(n, source, auxiliary, target):
    if n >= 1:
        bug3(n - 1, source, target, auxiliary)
        move(n, source, target)
        bug3(n - 1, auxiliary, source, target)
---
def bug4(n, start, end, spare):
    if n == 0:
        return
    bug4(n - 1, start, spare, end)
    move(n, start, end)
    bug4(n - 1, spare, end, start)
---
def bug5(n, source, auxiliary, target):
    if n == 1:
        move(n, source, target)
        return
    bug5(n - 1, source, target, auxiliary)
    move(n, source, target)
    bug5(n - 1, auxiliary, source, target)
---
def bug6(n, source, auxiliary, target):
    if n == 1:
        return [(source, target)]
    moves = bug6(n - 1, source, target, auxiliary)
    moves.append((source, target))
    moves += bug6(n - 1, auxiliary, source, target)
    return moves
---
def has_letter(word, letter):
    if not word:
        return False
    return word[0] == letter or has_letter(word[1:], letter)
---
def has_letter(word, letter, i=0):
    if i == len(word):
        return False
    if word[i] == letter:
        return True
    return has_letter(word, letter, i + 1)
---
def pairs(n):
    if n == 0 or n == 1:
        return 0
    return pairs(n - 2) + 1
---
def pairs(n, found=0):
    if n <= 1:
        return found
    return pairs(n - 2, found + 1)
---
def spaced(word):
    if len(word) == 1:
        return word
    return spaced(word[:-1]) + " " + word[-1]
---
def countdown_by_jobs(start):
    jobs = [("count", start)]
    while jobs:
        kind, n = jobs.pop()
        if kind == "after":
            print("after", n)
        elif n == 0:
            print("Go!")
        else:
            print("before", n)
            jobs += [("after", n), ("count", n - 1)]
---
def by_counting(n):
    k = 1
    while k < 2**n:
        make_move(k, n)
        k += 1
---
def neighbour_moves(n):
    if n < 1:
        return 0
    crossing = neighbour_moves(n - 1)
    return crossing + 1 + crossing + 1 + crossing
---
def neighbour_moves(n):
    if n == 0:
        return 0
    return neighbour_moves(n - 1) + neighbour_moves(n - 1) + neighbour_moves(n - 1) + 2
---
def ways(n):
    if n < 0:
        return 0
    if n == 0:
        return 1
    return ways(n - 1) + ways(n - 2)
---
def ways(n, a=1, b=1):
    if n == 1:
        return b
    return ways(n - 1, b, a + b)
---
def positions(n):
    if n == 0:
        return [""]
    return [peg + rest for peg in "ABC" for rest in positions(n - 1)]
---
def product(numbers):
    if len(numbers) == 1:
        return numbers[0]
    return product(numbers[:-1]) * numbers[-1]
---
def product(numbers, i=0):
    if i == len(numbers):
        return 1
    return numbers[i] * product(numbers, i + 1)
---
def digit_sum(n):
    if n == 0:
        return 0
    return digit_sum(n // 10) + n % 10
---
def digit_sum(n):
    def add(rest, so_far):
        if rest == 0:
            return so_far
        return add(rest // 10, so_far + rest % 10)
    return add(n, 0)
---
def is_palindrome(word):
    if len(word) < 2:
        return True
    return word[0] == word[-1] and is_palindrome(word[1:-1])
---
def is_palindrome(word):
    def between(i, j):
        if i >= j:
            return True
        if word[i] != word[j]:
            return False
        return between(i + 1, j - 1)
    return between(0, len(word) - 1)
---
def negatives(numbers):
    if not numbers:
        return 0
    if numbers[0] >= 0:
        return negatives(numbers[1:])
    return 1 + negatives(numbers[1:])
---
def count_up(n):
    if n > 1:
        count_up(n - 1)
    print(n)
---
def count_up(n, k=1):
    if k <= n:
        print(k)
        count_up(n, k + 1)
---
def in_order(numbers):
    if len(numbers) < 2:
        return True
    return numbers[0] <= numbers[1] and in_order(numbers[1:])
---
def in_order(numbers, i=1):
    if i >= len(numbers):
        return True
    if numbers[i - 1] > numbers[i]:
        return False
    return in_order(numbers, i + 1)
---
def stars(n):
    print("*" * n)
    if n > 1:
        stars(n - 1)
        print("*" * n)
---
def largest(numbers):
    if len(numbers) == 1:
        return numbers[0]
    if numbers[0] > largest(numbers[1:]):
        return numbers[0]
    return largest(numbers[1:])
---
def largest(numbers):
    if len(numbers) == 1:
        return numbers[0]
    half = len(numbers) // 2
    return max(largest(numbers[:half]), largest(numbers[half:]))
---
def repeat(word, times, done=""):
    if times < 1:
        return done
    return repeat(word, times - 1, done + word)
---
def position(wanted, items, i=0):
    if items[i] == wanted:
        return i
    return position(wanted, items, i + 1)
---
def digits(n):
    if n // 10 == 0:
        return 1
    return digits(n // 10) + 1
---
def digits(n, count=1):
    if n <= 9:
        return count
    return digits(n // 10, count + 1)
---
def without(letter, word):
    if len(word) == 0:
        return word
    if word[0] != letter:
        return word[0] + without(letter, word[1:])
    return without(letter, word[1:])
---
def interleave(left, right):
    if left == []:
        return right
    return [left[0]] + interleave(right, left[1:])
---
def interleave(left, right):
    found = []
    def go(i):
        if i < len(left):
            found.append(left[i])
            found.append(right[i])
            go(i + 1)
    go(0)
    return found
---
def flatten(thing):
    if isinstance(thing, int):
        return [thing]
    if len(thing) == 0:
        return []
    return flatten(thing[0]) + flatten(thing[1:])
---
def flatten(thing):
    if isinstance(thing, int):
        return [thing]
    found = []
    for inside in thing:
        if isinstance(inside, list):
            found.extend(flatten(inside))
        else:
            found.append(inside)
    return found
---
def depth(thing):
    if not isinstance(thing, list):
        return 0
    if thing == []:
        return 1
    return 1 + max([depth(inside) for inside in thing])
---
def in_tree(wanted, tree):
    if len(tree) == 0:
        return False
    for side in tree[1:]:
        if in_tree(wanted, side):
            return True
    return tree[0] == wanted
---
def flipped(tree):
    if not tree:
        return tree
    left = flipped(tree[1])
    right = flipped(tree[2])
    return [tree[0], right, left]
---
def flipped(tree):
    if tree:
        tree[1], tree[2] = flipped(tree[2]), flipped(tree[1])
    return tree
---
def routes(east, north):
    if east < 0 or north < 0:
        return 0
    if east == 0 and north == 0:
        return 1
    return routes(east - 1, north) + routes(east, north - 1)
---
def selections(word):
    if len(word) == 0:
        return [""]
    rest = selections(word[1:])
    return rest + [word[0] + part for part in rest]
---
def selections(word, kept=""):
    if word == "":
        return [kept]
    return selections(word[1:], kept + word[0]) + selections(word[1:], kept)
---
def doubles(numbers):
    if not numbers:
        return []
    return doubles(numbers[:-1]) + [numbers[-1] * 2]
---
def doubles(numbers, at=0):
    if at == len(numbers):
        return []
    return [numbers[at] + numbers[at]] + doubles(numbers, at + 1)
---
def savings(years):
    money, year = 10, 0
    while year < years:
        year += 1
        money += money + year
    return money
---
def as_number(row, so_far):
    if row == []:
        return so_far
    so_far = 10 * so_far + row.pop(0)
    return as_number(row, so_far)
---
def gcd(a, b):
    return gcd(b, a % b) if b else a
---
def gcd(a, b):
    if a == 0 or b == 0:
        return a + b
    if a > b:
        return gcd(a - b, b)
    return gcd(a, b - a)
---
def find(wanted, numbers, low, high):
    if low >= high:
        return low if low == high and numbers[low] == wanted else -1
    middle = (low + high) // 2
    if wanted <= numbers[middle]:
        return find(wanted, numbers, low, middle)
    return find(wanted, numbers, middle + 1, high)
"""
STYLES = {}
for source in _SOURCES.split("---"):
    STYLES.setdefault(ast.parse(source).body[-1].name, []).append(source.lstrip())
