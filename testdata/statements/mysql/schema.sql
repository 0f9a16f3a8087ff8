CREATE TABLE `authors` (`id` int NOT NULL AUTO_INCREMENT PRIMARY KEY, `name` varchar(80) NOT NULL UNIQUE, `mood` enum('calm','wild') NOT NULL, `born_on` date, `2nd_name` text, FULLTEXT KEY by_name (`name`)) ENGINE=InnoDB;
CREATE TABLE `books` (`id` int NOT NULL AUTO_INCREMENT PRIMARY KEY, `author_id` int NOT NULL, `title` varchar(200) NOT NULL, `price` decimal(8,2), FOREIGN KEY (`author_id`) REFERENCES `authors` (`id`)) ENGINE=InnoDB;
CREATE ALGORITHM=MERGE SQL SECURITY INVOKER VIEW `shelf` AS select `b`.`title` AS `heading` from (`books` `b` join `authors` `a` on((`a`.`id` = `b`.`author_id`)));
DELIMITER $$
CREATE PROCEDURE reprice(IN factor decimal(4,2), OUT changed int) MODIFIES SQL DATA
BEGIN
    DECLARE done, current_id int DEFAULT 0;
    DECLARE walker CURSOR FOR SELECT id FROM books WHERE price < factor;
    DECLARE CONTINUE HANDLER FOR NOT FOUND SET done = 1;
    walk: LOOP
        IF done THEN LEAVE walk; END IF;
        UPDATE books SET price = price * factor WHERE id = current_id;
        SELECT COUNT(pages) INTO changed FROM books; -- want sql/unknown-column
    END LOOP walk;
END$$
CREATE TRIGGER books_check BEFORE UPDATE ON books FOR EACH ROW
IF NEW.price < 0 THEN
    SET NEW.price = OLD.price;
END IF$$
DELIMITER ;
CREATE VIEW worth AS SELECT sum(price) FROM books;
