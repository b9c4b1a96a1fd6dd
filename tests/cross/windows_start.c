// Stands in for the part of Microsoft's C runtime that is linked into each program, which Wine does not have.
// Only .ci/desktops uses it.

typedef void ( *Initialiser )( void );
int main( int count, char** arguments );
void exit( int status );

// The linker sorts sections by name, so these enclose what the program puts between them.
#define IN_SECTION( name ) __attribute__( ( section( name ), used ) )
IN_SECTION( ".CRT$XCA" ) const Initialiser firstInitialiser = 0;
IN_SECTION( ".CRT$XCZ" ) const Initialiser lastInitialiser = 0;
IN_SECTION( ".CRT$XLA" ) const Initialiser firstThreadCallback = 0;
IN_SECTION( ".CRT$XLZ" ) const Initialiser lastThreadCallback = 0;
IN_SECTION( ".tls" ) char firstThreadByte = 0;
IN_SECTION( ".tls$ZZZ" ) char lastThreadByte = 0;

unsigned _tls_index;
const struct
{
	const void *start, *end, *index, *callbacks;
	unsigned zeros, flags;
} _tls_used = { &firstThreadByte, &lastThreadByte, &_tls_index, &firstThreadCallback + 1, 0, 0 };

unsigned long long __security_cookie = 1;
const void* typeInfoTable __asm__( "??_7type_info@@6B@" );

// Its callers expect every register to be kept.
__attribute__( ( naked ) ) void __security_check_cookie( void )
{
	__asm__( "ret" );
}

// Rust asks the system for the arguments.
void mainCRTStartup( void )
{
	for ( const Initialiser* volatile next = &firstInitialiser; next != &lastInitialiser; ++next )
	{
		if ( *next )
		{
			( *next )();
		}
	}
	exit( main( 0, 0 ) );
}
