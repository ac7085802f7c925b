const half: string = 0.5;
console.log(half);
