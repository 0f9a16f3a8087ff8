import { Entity, Column, PrimaryGeneratedColumn } from 'typeorm';
import * as v from 'class-validator';
import { IsEmail, Length, Min, IsIn, IsEnum, ValidateIf, IsNotEmpty, Matches, IsOptional, IsUrl, IsInt, IsPositive } from 'class-validator';
export const JobStatus = { Queued: 'queued', Running: 'running', Done: 'done', Failed: 'failed' } as const;
export type JobStatus = (typeof JobStatus)[keyof typeof JobStatus];
@Entity()
export class Job {
  @PrimaryGeneratedColumn() id: number;
  @Column() @Length(2, 40, { message: 'x' }) @Matches(/^[a-z]+$/i) name: string;
  @Column() @IsOptional() @IsEmail({}, { message: 'm' }) owner: string;
  @Column() @v.Max(9) @IsInt() @IsPositive() tries: number;
  @Column() @ValidateIf(o => o.status === 'failed') @IsNotEmpty() error: string;
  @Column({ type: 'varchar' }) status: JobStatus;
  fail() { switch (this.status) { case JobStatus.Queued: case JobStatus.Running: this.status = JobStatus.Failed; break; default: throw new Error() } }
  isValid(): boolean { return this.tries < 5 && this.name !== this.owner; }
}
