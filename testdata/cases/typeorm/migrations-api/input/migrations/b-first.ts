import { MigrationInterface, QueryRunner, Table, TableForeignKey, TableIndex } from 'typeorm';

const id = { name: 'id', type: 'int', isPrimary: true, isGenerated: true, generationStrategy: 'increment' as const };

export class CreateTables1700000000001 implements MigrationInterface {
  public async up(queryRunner: QueryRunner): Promise<void> {
    for (const name of ['port', 'vessel']) {
      await queryRunner.createTable(new Table({ name, columns: [id, { name: 'name', type: 'varchar', length: '40', isUnique: true }] }), true);
    }
    await queryRunner.createTable(
      new Table({
        name: 'crossing',
        columns: [id, { name: 'portId', type: 'int' }, { name: 'vesselId', type: 'int', isNullable: true }, { name: 'fare', type: 'int', default: 0 }],
        foreignKeys: [{ columnNames: ['portId'], referencedTableName: 'port', referencedColumnNames: ['id'], onDelete: 'CASCADE' }],
      }),
    );
    await queryRunner.createForeignKey('crossing', new TableForeignKey({ columnNames: ['vesselId'], referencedTableName: 'vessel', referencedColumnNames: ['id'] }));
    await queryRunner.createIndex('crossing', new TableIndex({ name: 'ix_fare', columnNames: ['fare'] }));
  }

  public async down(queryRunner: QueryRunner): Promise<void> {
    await queryRunner.dropTable('crossing');
  }
}
