import {
  ChildEntity, Column, DataSource, Entity, Generated, Index, JoinColumn, JoinTable, ManyToMany, ManyToOne, OneToOne, PrimaryColumn,
  PrimaryGeneratedColumn, TableInheritance, Tree, TreeChildren, TreeParent, Unique, ViewColumn, ViewEntity,
} from 'typeorm';

@Entity()
@Tree('materialized-path')
export class HTMLRoom {
  @PrimaryGeneratedColumn('identity') roomNo: number;
  @Column({ unique: true, name: 'door_code' }) doorCode: string;
  @Column() @Generated('increment') visitOrder: number;
  @TreeParent() inside: HTMLRoom;
  @TreeChildren() alcoves: HTMLRoom[];
}

export class Loan {
  @Column() lenderName: string;
}

@Index(['title'])
export abstract class Titled {
  @PrimaryGeneratedColumn() id: number;
  @Column() title: string;
}

@Entity()
@TableInheritance({ column: { type: 'varchar', name: 'type' } })
export class Exhibit extends Titled {
  @Column({ length: 20 }) type: string;
  @ManyToOne(() => HTMLRoom) @JoinColumn({ name: 'room_code', referencedColumnName: 'doorCode' }) room: HTMLRoom;
}

@ChildEntity()
export class Painting extends Exhibit {
  @Index() @Column() medium: string;
  @Column(() => Loan) loan: Loan;
  @ManyToOne(() => HTMLRoom, { nullable: false }) restoredIn: HTMLRoom;
  @ManyToMany(() => Catalogue, (catalogue) => catalogue.paintings, { onDelete: 'RESTRICT' }) @JoinTable() catalogues: Catalogue[];
}

@ChildEntity()
export class Statue extends Exhibit {
  @Column() medium: string;
}

@Entity()
@Unique(['title', 'loan.lenderName'])
export class Catalogue extends Titled {
  @Column(() => Loan) loan: Loan;
  @ManyToMany(() => Painting, (painting) => painting.catalogues, { onDelete: 'CASCADE' }) paintings: Painting[];
}

@Entity()
export class Supplement extends Catalogue {
  @Column('simple-array', { nullable: true }) pages: string[];
}

@Entity()
export class Plaque {
  @PrimaryColumn() exhibitId: number;
  @OneToOne(() => Exhibit) @JoinColumn() exhibit: object;
}

@ViewEntity({ expression: 'SELECT title FROM exhibit' })
export class ExhibitTitle {
  @ViewColumn() title: string;
}

export default new DataSource({
  type: 'postgres',
  url: process.env.DATABASE_URL,
  entities: [HTMLRoom, Exhibit, Painting, Statue, Catalogue, Supplement, Plaque, ExhibitTitle],
});
