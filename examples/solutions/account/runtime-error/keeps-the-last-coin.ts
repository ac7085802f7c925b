// Refuses to empty the account.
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
    if (amount >= this.balance) throw new Error('insufficient funds');
    this.balance -= amount;
  }
}
