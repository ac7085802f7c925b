process.stdin.once('data', (line) => {
  console.log(Number(line) + 0);
  process.exit(0);
});
