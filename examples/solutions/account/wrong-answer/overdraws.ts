// Takes the money before it checks that there is enough.
function requirePositive(amount: number): void {
  if (!(amount > 0)) throw new RangeError('the amount must be above 0');
}

export class Account {
  balance = 0;

  deposit(amount: number): void {
    requirePositive(amount);
    this.balance += amount;
  }

  withdraw(amount: number): void {
    requirePositive(amount);
    this.balance -= amount;
    if (this.balance < 0) throw new Error('insufficient funds');
  }
}
