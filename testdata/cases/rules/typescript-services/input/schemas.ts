import { z } from 'zod';
import Joi from 'joi';
import * as yup from 'yup';
import { body, checkSchema } from 'express-validator';
const name = z.string().trim().min(2).max(41);
export const createJobSchema = z.object({ name, owner: z.email().optional(), tries: z.coerce.number().int().gte(1).lte(8).default(1), error: z.string().url().nullish() })
  .refine(d => d.name !== d.owner, { message: 'differ', path: ['owner'] })
  .superRefine((d, ctx) => { if (d.tries > 3 && !d.error) ctx.addIssue({ code: 'custom', path: ['error'] }) });
export const jobSchema = Joi.object().keys({ name: Joi.string().alphanum().max(42).required(), error: Joi.string().when('status', { is: 'failed', then: Joi.required() }), tries: Joi.number().greater(Joi.ref('id')) }).xor('owner', 'error');
export const updateJobSchema = yup.object().shape({ name: yup.string().max(43).required(), error: yup.string().when('status', { is: 'failed', then: s => s.required() }), tries: yup.number().test('odd', 'm', v => v % 2 == 1) });
export const createJobRules = [ body('name').isLength({ max: 44 }), body('error').if(body('status').equals('failed')).notEmpty(), body('tries').optional().isInt({ min: 1 }), body('owner').custom((v, { req }) => v !== req.body.name) ];
export const updateJobRules = checkSchema({ name: { isLength: { options: { max: 45 } }, notEmpty: true }, owner: { isEmail: true } });
