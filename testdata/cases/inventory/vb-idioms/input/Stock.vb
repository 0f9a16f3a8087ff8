Imports System.Data.SqlClient
Imports System.Text

Public Module Queries
    Public Const Shelves As String = "dbo.Shelves"

    Public Function Fetch(ByVal sql As String) As DataTable
        Dim adapter As New SqlDataAdapter(sql, My.Settings.Stock)
        Fetch = New DataTable
        adapter.Fill(Fetch)
    End Function
End Module

Public Class Stock
    Private _link As SqlConnection

    Public Sub Move(id As Integer)
        With _link.CreateCommand
            .commandtext = "dbo.MoveItem"
            .CommandType = commandtype.storedprocedure
            .Parameters.AddWithValue("@Id", id)
            .Parameters.Add("@Shelf", SqlDbType.Int)
            .Parameters("@Shelf").Direction = ParameterDirection.InputOutput
            .ExecuteNonQuery
        End With
    End Sub

    Public Function Find(name As String) As Integer
        Dim text As New StringBuilder()
        text.Append("SELECT Id" & vbCrLf)
        text.AppendFormat("FROM {0} WHERE Name = '{1}'", SHELVES, name)
        For Each row As DataRow In Fetch(text.ToString).Rows
            Return CInt(row("Id"))
        Next
    End Function

    Public Function Oldest() As Date
        Dim sql = <sql>
                    SELECT MIN(Stocked) FROM dbo.Items WHERE Count &gt; 0
                  </sql>.Value
        Try
            Using reader = New SqlCommand(sql, _link).ExecuteReader()
                Return reader.GetDateTime(0)
            End Using
        Catch fault As SqlException When fault.Number = 1205
        End Try
    End Function
End Class
