import { DataSource } from 'typeorm';
import { SnakeNamingStrategy } from 'typeorm-naming-strategies';
import { Grower, Orchard, Plot, Variety, Harvest } from './entities';

class HouseNaming extends SnakeNamingStrategy {
  tableName(className: string, customName: string): string {
    return customName ?? `${super.tableName(className, customName)}_tbl`;
  }
}

export default new DataSource({
  type: 'postgres',
  url: process.env.DATABASE_URL,
  entityPrefix: 'o_',
  namingStrategy: new HouseNaming(),
  entities: [Grower, Orchard, Plot, Variety, Harvest],
});
