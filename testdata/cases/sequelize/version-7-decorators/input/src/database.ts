import { Sequelize } from '@sequelize/core';
import { PostgresDialect } from '@sequelize/postgres';
import { Cheer, Crest, Fixture, Player, Referee, Team } from './models';

export const sequelize = new Sequelize({ dialect: PostgresDialect, models: [Team, Player, Crest, Fixture, Cheer, Referee] });
