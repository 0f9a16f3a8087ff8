import { MigrationInterface, QueryRunner, TableColumn } from 'typeorm';

export class Tidy implements MigrationInterface {
  name = 'Tidy1700000000002';
  private readonly table = 'crossing';

  public async up(queryRunner: QueryRunner): Promise<void> {
    const table = await queryRunner.getTable(this.table);
    const key = table!.foreignKeys.find((fk) => fk.columnNames.indexOf('vesselId') !== -1);
    await queryRunner.dropForeignKey(this.table, key!);
    if (!(await queryRunner.hasColumn(this.table, 'fare'))) {
      await queryRunner.addColumn(this.table, new TableColumn({ name: 'never', type: 'int' }));
    }
    await queryRunner.addColumns(this.table, [new TableColumn({ name: 'sailsAt', type: 'timestamptz', default: 'now()' })]);
    await queryRunner.renameColumn(this.table, 'fare', 'fareCents');
    await queryRunner.query(`CREATE TABLE "ticket" ("id" SERIAL PRIMARY KEY, "crossingId" integer NOT NULL REFERENCES "${this.table}" ("id"))`);
    await queryRunner.query(`UPDATE "${this.table}" SET "fareCents" = ${Math.round(1.2)}`);
  }

  public async down(): Promise<void> {}
}
