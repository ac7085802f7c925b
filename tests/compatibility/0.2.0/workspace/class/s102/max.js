exports.larger = (a, b) => (a > b ? a : b);
