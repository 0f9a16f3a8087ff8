import { Check, Column, ForeignKey, Index, JoinColumn, JoinTable, ManyToMany, ManyToOne, OneToOne, PrimaryColumn, Tree, TreeChildren, TreeParent, Unique } from 'typeorm';
import * as orm from 'typeorm';
import { Entity, Keyed, Money, NAME_LENGTH, Slug, WithCreation } from './columns';

export enum Soil { Clay = 'clay', Loam = 'loam' }
export enum Grade { Low, High }

export class GeoPoint {
  @Column('double precision') latDeg: number;
  @Column('double precision', { name: 'lng' }) lngDeg: number;
}

export class PostalAddress {
  @Index() @Column() postCode: string;
  @Column(() => GeoPoint) mapPin: GeoPoint;
}

@Entity()
export class Grower extends WithCreation(Keyed) {
  @Slug() urlSlug: string;
  @Column({ length: NAME_LENGTH, default: 'unnamed' }) fullName: string;
  @Column(() => PostalAddress) homeAddress: PostalAddress;
  @Column('text', { array: true, default: [] }) tags: string[];
  @Column({ type: 'jsonb', default: {} }) settings: object;
  @orm.Column({ default: () => 'CURRENT_DATE', type: 'date' }) joinedOn: string;
}

@Entity('orchards')
@Unique(['owner', 'name'])
@Check('positive_area', '"area" > 0')
export class Orchard extends Keyed {
  @Column() name: string;
  @Money({ nullable: true }) area: string;
  @Column({ type: 'enum', enum: Soil, default: Soil.Loam }) soil: Soil;
  @Column() grade: Grade;
  @ManyToOne(() => Grower, { nullable: false, onUpdate: 'CASCADE' }) owner: Grower;
  @OneToOne('Grower', { createForeignKeyConstraints: false }) @JoinColumn() advisor: Grower;
  @ManyToMany(() => Variety) @JoinTable() grownVarieties: Variety[];
}

@Entity()
export class Plot {
  @PrimaryColumn('bigint') orchardId: string;
  @PrimaryColumn('smallint') rowNo: number;
  @ManyToOne(() => Orchard, { onDelete: 'CASCADE' }) orchard: Orchard;
}

@Entity()
@Tree('closure-table')
export class Variety extends Keyed {
  @TreeParent({ onDelete: 'SET NULL' }) parent: Variety;
  @TreeChildren() children: Variety[];
}

@Entity()
@Index('open_harvests', (harvest: Harvest) => [harvest.plot, harvest.pickedOn], { where: 'weight IS NULL' })
export class Harvest {
  @PrimaryColumn('uuid') code: string;
  @Column('date') pickedOn: string;
  @Money({ nullable: true, name: 'weight' }) kilos: string;
  @ManyToOne(() => Plot) plot: Plot;
  @Column('bigint') @ForeignKey(() => Grower, { onDelete: 'RESTRICT' }) pickerId: string;
}
