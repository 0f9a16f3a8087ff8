CREATE PROCEDURE [dbo].[RecalculateOrder]
    @OrderId INT
AS
BEGIN
    UPDATE [dbo].[Orders]
    SET [Total] = (SELECT SUM([LineTotal]) FROM [dbo].[OrderLines] WHERE [OrderId] = @OrderId)
    WHERE [Id] = @OrderId;
END
