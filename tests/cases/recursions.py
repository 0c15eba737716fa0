"""Recursions that a learner meets after Hanoi. Each has its source, the function to call, and its arguments."""

from copy import deepcopy

from support.oracle import define


class Node:
    def __init__(self, key, left=None, right=None):
        self.key, self.left, self.right = key, left, right


FIB = """
def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)"""
RECURSIONS = {
    "factorial": ("""
def factorial(n):
    if n == 1:
        return 1
    return n * factorial(n - 1)""", 4),
    "fib": (FIB, 5),
    "cached fib": ("from functools import cache\n@cache" + FIB, 6),
    "backwards": ("""
def backwards(word):
    if word == "":
        return ""
    return backwards(word[1:]) + word[0]""", "tower"),
    "search": ("""
def search(row, wanted, low, high):
    if low > high:
        return -1
    middle = (low + high) // 2
    if row[middle] == wanted:
        return middle
    if row[middle] < wanted:
        return search(row, wanted, middle + 1, high)
    return search(row, wanted, low, middle - 1)""", [2, 3, 5, 7, 11, 13, 17, 19], 11, 0, 7),
    "sort": ("""
def sort(row, low, high):
    if high - low < 2:
        return
    middle = (low + high) // 2
    sort(row, low, middle)
    sort(row, middle, high)
    left = row[low:middle]
    right = row[middle:high]
    i = 0
    j = 0
    k = low
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            row[k] = left[i]
            i += 1
        else:
            row[k] = right[j]
            j += 1
        k += 1
    for item in left[i:]:
        row[k] = item
        k += 1
    for item in right[j:]:
        row[k] = item
        k += 1""", [5, 2, 7, 1, 4, 3], 0, 6),
    "orderings": ("""
def orderings(pool, chosen):
    if len(chosen) == len(pool):
        print(chosen)
    for item in pool:
        if item not in chosen:
            orderings(pool, chosen + item)""", "ABC", ""),
    "fill": ("""
def fill(grid, r, c):
    if r < 0 or c < 0 or r > 2 or c > 2:
        return
    if grid[r][c] != 0:
        return
    grid[r][c] = 7
    fill(grid, r + 1, c)
    fill(grid, r - 1, c)
    fill(grid, r, c + 1)
    fill(grid, r, c - 1)""", [[0, 0, 1], [1, 0, 1], [1, 1, 0]], 0, 0),
    "place": ("""
queens = []
def safe(row, column):
    return all(c != column and abs(c - column) != row - r for r, c in enumerate(queens))
def place(row):
    if row == 4:
        print(queens)
        return
    for column in range(4):
        if safe(row, column):
            queens.append(column)
            place(row + 1)
            queens.pop()""", 0),
    "height": ("""
def height(node):
    if node is None:
        return 0
    left = height(node.left)
    right = height(node.right)
    return 1 + max(left, right)""", Node(8, Node(4, Node(2)), Node(9))),
    "is_even": ("""
def is_even(n):
    if n == 0:
        return True
    return is_odd(n - 1)
def is_odd(n):
    if n == 0:
        return False
    return is_even(n - 1)""", 3),
    "root": ("""
def root(x):
    tries = 0
    def better(guess):
        nonlocal tries
        tries += 1
        if abs(guess * guess - x) < 0.01:
            return guess
        return better((guess + x / guess) / 2)
    return better(1)""", 2),
    "merged": ("""
def merged(items):
    if len(items) < 2:
        return items
    left = items[:len(items) // 2]
    right = items[len(items) // 2:]
    return sorted(merged(left) + merged(right))""", [7, 2, 9, 4]),
}  # fmt: skip


def fresh(name):
    """The function, followed by its arguments."""
    source, *arguments = RECURSIONS[name]
    return define(source, name.split()[-1]), *deepcopy(arguments)
