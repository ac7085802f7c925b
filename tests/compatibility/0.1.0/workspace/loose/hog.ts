const kept = Array.from({ length: 50 }, () => Buffer.alloc(8 << 20, 1));
console.log(kept.length);
