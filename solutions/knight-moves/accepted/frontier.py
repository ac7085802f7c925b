import sys
from functools import lru_cache

SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]
JUMPS = {a: {b for b in SQUARES if abs((ord(a[0]) - ord(b[0])) * (ord(a[1]) - ord(b[1]))) == 2} for a in SQUARES}


@lru_cache(maxsize=None)
def moves_from(start):
    moves, frontier, count = {}, {start}, 0
    while frontier:
        moves.update(dict.fromkeys(frontier, count))
        frontier = {there for here in frontier for there in JUMPS[here]} - moves.keys()
        count += 1
    return moves


for line in sys.stdin:
    start, end = line.split()
    print(f"To get from {start} to {end} takes {moves_from(start)[end]} knight moves.")
