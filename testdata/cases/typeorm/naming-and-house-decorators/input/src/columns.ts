import { Column, ColumnOptions, CreateDateColumn, Index, PrimaryGeneratedColumn } from 'typeorm';

export { Entity } from 'typeorm';

export const NAME_LENGTH = 80;

export function Money(options: ColumnOptions = {}) {
  return Column({ type: 'numeric', precision: 12, scale: 2, ...options });
}

export function Slug(): PropertyDecorator {
  return (target, key) => {
    Column({ length: NAME_LENGTH })(target, key);
    Index({ unique: true })(target, key as string);
  };
}

export function WithCreation<T extends new (...args: any[]) => {}>(Base: T) {
  class Derived extends Base {
    @CreateDateColumn({ type: 'timestamptz', precision: 3 }) createdAt: Date;
  }
  return Derived;
}

export class Keyed {
  @PrimaryGeneratedColumn({ type: 'bigint' }) id: string;
}
