"""A second turtle, which shares nothing with the package. It compares ink point by point."""

import cmath
import math

_NEAR = 1e-6


def _is_on(point, start, end):
    along = ((point - start) / (end - start)).real
    return abs(start + min(max(along, 0), 1) * (end - start) - point) < _NEAR


class Pen:
    def __init__(self):
        self.at, self.facing, self.is_down, self.lines = 0j, 1 + 0j, True, []

    def forward(self, distance):
        end = self.at + distance * self.facing
        if self.is_down and abs(distance) > _NEAR:
            self.lines.append((self.at, end))
        self.at = end

    def backward(self, distance):
        self.forward(-distance)

    def left(self, angle):
        self.facing *= cmath.rect(1, math.radians(angle))

    def right(self, angle):
        self.left(-angle)

    def penup(self):
        self.is_down = False

    def pendown(self):
        self.is_down = True

    def _lies_on(self, other):
        shares = [0.01, 0.2, 0.4, 0.6, 0.8, 0.99]
        points = (start + share * (end - start) for start, end in self.lines for share in shares)
        return all(any(_is_on(point, *line) for line in other.lines) for point in points)

    def __eq__(self, other):
        stands_alike = abs(self.at - other.at) < _NEAR and abs(self.facing - other.facing) < _NEAR
        return stands_alike and self._lies_on(other) and other._lies_on(self)

    def __repr__(self):
        return "Pen()"
