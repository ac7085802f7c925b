#include <cstdio>
#include <cstdlib>
#include <queue>

int main() {
  int moves[64][64];
  for (int start = 0; start < 64; start++) {
    int *distance = moves[start];
    for (int square = 0; square < 64; square++) distance[square] = square == start ? 0 : -1;
    std::queue<int> queue({start});
    for (; !queue.empty(); queue.pop()) {
      int from = queue.front();
      for (int to = 0; to < 64; to++) {
        if (distance[to] >= 0 || std::abs((from / 8 - to / 8) * (from % 8 - to % 8)) != 2) continue;
        distance[to] = distance[from] + 1;
        queue.push(to);
      }
    }
  }
  char from[3], to[3];
  auto index = [](const char *name) { return (name[0] - 'a') * 8 + name[1] - '1'; };
  while (std::scanf("%2s %2s", from, to) == 2) {
    std::printf("To get from %s to %s takes %d knight moves.\n", from, to, moves[index(from)][index(to)]);
  }
}
