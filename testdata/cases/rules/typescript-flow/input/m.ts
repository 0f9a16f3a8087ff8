import { Entity, Column, PrimaryGeneratedColumn } from 'typeorm';
export type St = 'new' | 'open' | 'done' | 'void';
@Entity() export class Job { @PrimaryGeneratedColumn() id: number; @Column() state: St = 'new'; @Column() a: number; @Column() b: number;
  start() { switch (this.state) { case 'new': this.state = 'open'; break; case 'open': case 'done': return; default: throw new Error() } }
  finish = () => { if (!['open'].includes(this.state)) throw new Error('x'); this.state = 'done' }
  drop() { if (this.state === 'done' || this.state === 'void') { throw new Error() } else if (this.a > 1) this.state = 'void' }
  validateRange() { if (this.a > this.b) throw new Error('bad range') }
}
export class JobService { constructor(private repo) {} async reopen(id) { const job = await this.repo.findOneBy({ id }); if (job.state !== 'done') return; job.state = 'open'; } }
