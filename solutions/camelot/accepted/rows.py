from operator import add

SQUARES = [divmod(square, 8) for square in range(64)]
NEIGHBOURS = [[to for to, (f, r) in enumerate(SQUARES) if abs((f - file) * (r - rank)) == 2] for file, rank in SQUARES]


def jumps_from(start):
    moves = [None] * 64
    moves[start] = 0
    queue = [start]
    for here in queue:
        for there in NEIGHBOURS[here]:
            if moves[there] is None:
                moves[there] = moves[here] + 1
                queue.append(there)
    return moves


line = input().strip()
king, *knights = [(ord(file) - 65) * 8 + int(rank) - 1 for file, rank in zip(line[::2], line[1::2])]
jumps = [jumps_from(square) for square in range(64)]
steps = [max(abs(file - king // 8), abs(rank - king % 8)) for file, rank in SQUARES]
meetings = {knight: list(map(add, steps, jumps[knight])) for knight in knights}


def cost(goal):
    rides = [min(map(add, meetings[knight], jumps[goal])) - jumps[knight][goal] for knight in knights]
    return sum(jumps[knight][goal] for knight in knights) + min([steps[goal], *rides])


print(min(map(cost, range(64))))
