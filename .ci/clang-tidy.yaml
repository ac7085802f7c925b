# Left out:
# - easily-swappable-parameters and reserved-identifier, which object to C itself and to _GNU_SOURCE;
# - DeprecatedOrUnsafeBufferHandling, which wants Annex K functions that no Linux C library has;
# - err33-c, since a failed write of a report has nowhere to be reported.
Checks: >
  bugprone-*, cert-*, clang-analyzer-*, misc-*, performance-*,
  -bugprone-easily-swappable-parameters, -bugprone-reserved-identifier, -cert-dcl37-c, -cert-dcl51-cpp, -cert-err33-c,
  -clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling
# Milliseconds are far below 2^53.
CheckOptions:
  - { key: bugprone-narrowing-conversions.WarnOnIntegerToFloatingPointNarrowingConversion, value: false }
WarningsAsErrors: "*"
