import {
  AllowNull, BelongsTo, BelongsToMany, Column, createIndexDecorator, DataType, Default, DeletedAt, ForeignKey, HasMany, HasOne,
  Index, Model, PrimaryKey, Sequelize, Table, Unique,
} from 'sequelize-typescript';

enum Diet { Seed = 'seed', Fish = 'fish' }
const Place = createIndexDecorator({ name: 'cage_place', unique: true });

abstract class Keyed extends Model {
  @PrimaryKey @Default(DataType.UUIDV4) @Column(DataType.UUID) id: string;
  @DeletedAt @Column({ field: 'gone_at' }) goneAt: Date;
}

@Table({ tableName: 'cages', underscored: true })
export class Cage extends Keyed {
  @Place @Column wing: string;
  @Place({ order: 'DESC' }) @Column bay: number;
  @HasMany(() => Bird, { onDelete: 'CASCADE' }) birds: object[];
  @HasOne(() => Lock) lock: object;
}

@Table({ modelName: 'Fowl', timestamps: false })
export class Bird extends Model {
  @Unique('ring') @Column ringYear: number;
  @Unique('ring') @AllowNull(false) @Column ringNo: number;
  @Index({ name: 'by_diet', using: 'hash' }) @Column({ type: DataType.ENUM, values: Object.values(Diet) }) diet: Diet;
  @ForeignKey(() => Cage) @Column(DataType.UUID) cageId: string;
  @BelongsTo(() => Cage) cage: object;
  @BelongsToMany(() => Bird, 'pairings', 'henId', 'cockId') mates: object[];
}

@Table({ version: true })
export class Lock extends Model {
  @ForeignKey(() => Cage) @AllowNull(false) @Unique @Column(DataType.UUID) cageId: string;
  @ForeignKey(() => Bird) @Column pickedBy: number;
}

export default new Sequelize(process.env.DATABASE_URL!, { logging: false, models: [Cage, Bird, Lock] });
