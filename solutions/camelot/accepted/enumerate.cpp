#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

int steps(int from, int to) { return std::max(std::abs(from / 8 - to / 8), std::abs(from % 8 - to % 8)); }

int main() {
  int jumps[64][64];
  for (int from = 0; from < 64; from++)
    for (int to = 0; to < 64; to++)
      jumps[from][to] = from == to ? 0 : std::abs((from / 8 - to / 8) * (from % 8 - to % 8)) == 2 ? 1 : 99;
  for (int via = 0; via < 64; via++)
    for (auto &row : jumps)
      for (int to = 0; to < 64; to++) row[to] = std::min(row[to], row[via] + jumps[via][to]);

  std::string line;
  std::cin >> line;
  std::vector<int> knights;
  for (size_t at = 2; at < line.size(); at += 2) knights.push_back((line[at] - 'A') * 8 + line[at + 1] - '1');
  int king = (line[0] - 'A') * 8 + line[1] - '1', best = 9999;
  for (int goal = 0; goal < 64; goal++) {
    int total = 0, for_king = steps(king, goal);
    for (int knight : knights) {
      total += jumps[knight][goal];
      for (int meet = 0; meet < 64; meet++)
        for_king = std::min(for_king, steps(king, meet) + jumps[knight][meet] + jumps[meet][goal] - jumps[knight][goal]);
    }
    best = std::min(best, total + for_king);
  }
  std::cout << best << '\n';
}
