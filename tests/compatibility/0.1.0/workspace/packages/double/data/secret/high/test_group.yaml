max_score: 70
