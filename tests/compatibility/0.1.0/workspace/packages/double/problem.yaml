problem_format_version: 2025-09
type: scoring
name: Double
uuid: 6f1f5c0e-3b1a-4c55-9d57-0a4c1f0b7e11
limits: { time_limit: 10, memory: 300 }
