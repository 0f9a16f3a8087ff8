import { DataTypes, Model, NonAttribute, sql } from '@sequelize/core';
import {
  Attribute, AutoIncrement, BelongsTo, BelongsToMany, ColumnName, Comment, CreatedAt, Default, DeletedAt, HasMany, HasOne,
  Index, NotNull, PrimaryKey, Table, Unique, Version,
} from '@sequelize/core/decorators-legacy';

@Table.Abstract({ underscored: true })
export class Row extends Model {
  @Attribute(DataTypes.BIGINT) @PrimaryKey @AutoIncrement
  declare id: string;
}

export class Team extends Row {
  @Attribute(DataTypes.STRING(80)) @NotNull @Unique
  declare displayName: string;

  @HasMany(() => Player, { foreignKey: { name: 'teamId', onDelete: 'RESTRICT' }, inverse: { as: 'team' } })
  declare players?: NonAttribute<Player[]>;

  @HasOne(() => Crest, 'ownerId')
  declare crest?: NonAttribute<Crest>;

  @HasMany(() => Fixture, { foreignKey: 'homeId', foreignKeyConstraints: false })
  declare fixtures?: NonAttribute<Fixture[]>;
}

@Table({ tableName: 'squad' })
export class Player extends Row {
  @Attribute(DataTypes.INTEGER) @NotNull @Default(0) @Unique('squad_shirt') @ColumnName('shirt_no')
  declare shirt: number;

  @Attribute(DataTypes.BIGINT) @NotNull @Unique('squad_shirt')
  declare teamId: string;

  @Attribute(DataTypes.TEXT) @Index @Comment('as printed')
  declare lastName: string;

  @CreatedAt declare joinedAt: Date;
  @DeletedAt declare leftAt: Date | null;
  @Version declare revision: number;

  @BelongsToMany(() => Fixture, { through: 'Lineup' })
  declare fixtures?: NonAttribute<Fixture[]>;
}

@Table({ timestamps: false })
export class Crest extends Model {
  @Attribute({ type: DataTypes.UUID, primaryKey: true, defaultValue: sql.uuidV4 })
  declare id: string;

  @Attribute(DataTypes.BIGINT) @NotNull
  declare ownerId: string;

  @Attribute({ type: DataTypes.BIGINT, columnName: 'artist', references: { table: 'squad', key: 'id' } })
  declare artistId: string;
}

export class Fixture extends Model {
  @Attribute(DataTypes.DATE) @Default(sql`now()`)
  declare kickOff: Date;

  @BelongsTo(() => Team, { foreignKey: { name: 'awayId', allowNull: false } })
  declare away?: NonAttribute<Team>;
}

@Table({ noPrimaryKey: true, timestamps: false })
export class Cheer extends Model {
  @Attribute(DataTypes.TEXT)
  declare words: string;
}

export class Referee extends Model {}
