/* Large structs, passed and returned by value.  */

#include "kernel.h"

struct account
{
  long balance, history[62], entries;
};

static APART void
post (struct account *account, long amount)
{
  account->balance += amount;
  account->history[account->entries++ % 62] = amount;
}

static APART long
recent (const struct account *account)
{
  return account->balance + account->history[account->entries % 62];
}

static APART long
transfer (struct account *from, struct account *to, long amount)
{
#ifdef BY_HAND
  post (from, -amount);
  post (to, amount);
  return recent (to) + 1;
#else
  struct account payer = *from;
  post (&payer, -amount);
  *from = payer;
  struct account payee = *to;
  post (&payee, amount);
  *to = payee;
  struct account statement = *to;
  return recent (&statement) + 1;
#endif
}

int
main (void)
{
  static struct account accounts[16];
  unsigned state = 1;
  long sum = 0;
  for (int i = 0; i < 4000000; i++)
    {
      unsigned choice = next_random (&state);
      sum += transfer (&accounts[choice % 16], &accounts[choice / 16 % 16],
                       choice % 100);
    }
  printf ("%ld\n", sum);
  return 0;
}
