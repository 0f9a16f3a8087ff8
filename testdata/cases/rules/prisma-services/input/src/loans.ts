import { LoanStatus } from '@prisma/client';
import { body } from 'express-validator';
import { z } from 'zod';

export const createLoanSchema = z
  .object({ email: z.string().email(), days: z.number().int().min(1).max(28), starts: z.date(), ends: z.date() })
  .refine((loan) => loan.ends > loan.starts, { path: ['ends'], message: 'A loan ends after it starts.' });

export async function lend(id: number) {
  const loan = await prisma.loan.findUnique({ where: { id } });
  if (!loan || loan.status !== LoanStatus.REQUESTED) throw new Error('not requested');
  return prisma.loan.update({ where: { id }, data: { status: LoanStatus.LENT } });
}

router.post('/loans/:id/return', body('email').isLength({ max: 80 }), async (req, res) => {
  await prisma.loan.updateMany({ where: { status: { in: ['LENT', 'LOST'] } }, data: { status: 'RETURNED' } });
  res.status = 'LOST';
});
router.put('/loans/:id', body('email').isLength({ max: 90 }), save);
