process.stdin.once('data', (line) => {
  console.log(Number(line) + 1);
  process.exit(0);
});
